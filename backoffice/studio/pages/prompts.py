"""What the model is told, and whether it can be reached."""

import re
from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from assistant.understanding.llm import budget, model
from backoffice.admin_pages import posted
from backoffice.studio.fields import TextField
from backoffice.studio.frame import saved, show, studio_page
from backoffice.studio.labels import PROMPT_TITLES
from backoffice.studio.merging import DraftForm, Values
from workflows import draft, starter
from workflows.content import Content
from workflows.draft import Place

_ANSWER_SHAPE = re.compile(r'\{("\w+"):"[^"]*"\}')


class PromptsForm(DraftForm):
    def __init__(self, data: QueryDict | None, content: Content) -> None:
        super().__init__(data, content)
        for key, prompt in starter.section("prompts").items():
            field: Any = TextField(PROMPT_TITLES.get(key, key), rows=prompt.count("\n") + 2, required=True)
            field.starter = prompt.strip() if prompt.strip() != self.initial[key].strip() else ""
            self.fields[key] = field

    def clean(self) -> None:
        """Code reads one named value from the answer, so a prompt that stops asking for it would silence the model."""
        for key, prompt in starter.section("prompts").items():
            shape = _ANSWER_SHAPE.search(prompt)
            typed = self.cleaned_data.get(key)
            if shape and typed and (shape[1] not in typed or "json" not in typed.lower()):
                self.add_error(key, _("The prompt must still ask for JSON like %s.") % shape[0])

    def read(self, content: Content) -> Values:
        return dict(model.Model(content).prompts)

    def parts(self, values: Values, content: Content) -> Mapping[Place, Any]:
        stored = self.read(content)
        return {("prompts", key): prompt for key, prompt in values.items() if prompt != stored[key]}


@studio_page
def prompts(request: HttpRequest) -> HttpResponse:
    form = PromptsForm(posted(request), draft.content())
    if form.save(request.user.get_username()):
        return saved(request, request.path)
    tokens = {"spent": budget.spent_today(), "budget": settings.DAILY_TOKENS}
    return show(request, "prompts", _("Model"), form=form, model_name=settings.MODEL, **tokens)


@studio_page
@require_POST
def test_model(request: HttpRequest) -> JsonResponse:
    works, text = model.test_connection()
    return JsonResponse({"text": text, "tone": "good" if works else "bad"})
