"""Every reply, button and word, and the page that edits one."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import gettext as _

from assistant.catalogue import CATALOGUE
from assistant.catalogue.replies import reply_title
from assistant.pipeline.release import snapshot_of
from backoffice.admin_pages import posted
from backoffice.language_labels import language_name
from backoffice.studio import labels, usage
from backoffice.studio.fields import TemplateField
from backoffice.studio.frame import gone, saved, show, studio_page
from backoffice.studio.merging import DraftForm, Values
from backoffice.studio.pages.previews import editor_context, outline
from backoffice.studio.search import search
from languages import CODES, DECLARATIONS
from workflows import draft
from workflows.content import Content, Text
from workflows.draft import Place

MOST_FOUND = 25


class ReplyForm(DraftForm):
    def __init__(self, data: QueryDict | None, content: Content, key: str) -> None:
        self.key = key
        super().__init__(data, content)
        spec = CATALOGUE.replies[key]
        fields = {
            language: TemplateField(language, spec.facts, spec.required, required=declaration.is_required)
            for language, declaration in DECLARATIONS.items()
        }
        self.add_boxes("wording", fields)

    def read(self, content: Content) -> Values:
        return dict(snapshot_of(content).text(self.key))

    def parts(self, values: Values, content: Content) -> Mapping[Place, Any]:
        return {("replies", self.key): values}


@dataclass(frozen=True)
class Row:
    title: str
    url: str
    text: Text
    group: str = ""
    is_edited: bool = False
    uses: int = 0

    @property
    def outlines(self) -> list[tuple[str, str]]:
        return [(language, outline(wording)) for language, wording in self.text.items()]


@studio_page
def replies(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").strip()
    edited = draft.unpublished()
    uses = usage.uses_lately("templates")
    rows = _rows(draft.content(), edited, uses)
    columns = {"language_names": [language_name(language) for language in CODES], "days": usage.LATELY_DAYS}
    if query:
        published = _rows(draft.live_content(), edited, uses)  # what shoppers saw may have been edited since
        wordings = {
            key: [row.title, key, *row.text.values(), *published.get(key, row).text.values()]
            for key, row in rows.items()
        }
        found = [rows[key] for key in search(query, wordings)[:MOST_FOUND]]
        return show(request, "replies", _("Replies"), query=query, found=found, **columns)
    groups = [
        (group, _(title), [row for row in rows.values() if row.group == group])
        for group, title in CATALOGUE.groups.items()
    ]
    return show(request, "replies", _("Replies"), groups=groups, **columns)


def _rows(content: Content, edited: Container[Place], uses: Counter[str]) -> dict[str, Row]:
    """All that a shopper can read, wherever it is edited."""
    snapshot = snapshot_of(content)
    answers = [*(f"faq:{key}" for key in content.faqs), *(f"intent:{key}" for key in content.intents)]
    rows = {}
    for key in (*CATALOGUE.replies, *answers):
        place = labels.place_of_reply(key)
        spec = CATALOGUE.replies.get(key)
        title = labels.reply_name(key, content)
        group = spec.group if spec else ""
        rows[key] = Row(title, labels.edit_url(place), snapshot.text(key), group, place in edited, uses[key])
    for decision, rules in content.rules.items():
        title = labels.place_title(("rules", decision), content)
        for rule in (rule for rule in rules if not rule.why.is_empty):
            rows[f"{decision}:{rule.id}"] = Row(title, reverse("studio:rule", args=[decision, rule.id]), rule.why)
    place = ("policy", "return_instructions")
    rows["policy:"] = Row(
        labels.place_title(place, content), labels.edit_url(place), content.policy.return_instructions
    )
    return rows


@studio_page
def reply(request: HttpRequest, key: str) -> HttpResponse:
    if key not in CATALOGUE.replies:
        return gone(request, "studio:replies")
    spec = CATALOGUE.replies[key]
    form = ReplyForm(posted(request), draft.content(), key)
    if form.save(request.user.get_username()):
        return saved(request, request.path)
    versions = {"live": snapshot_of(draft.live_content()).text(key), "starter": snapshot_of(Content()).text(key)}
    return show(
        request,
        "reply",
        reply_title(key),
        form=form,
        group=(spec.group, _(CATALOGUE.groups[spec.group])),
        edit=draft.unpublished().get(("replies", key)),
        versions={name: text for name, text in versions.items() if text != form.read(form.content)},
        decisions=[
            (name, _(decision.title))
            for name, decision in CATALOGUE.decisions.items()
            if key in decision.replies.values()
        ],
        may_be_reworded=key in form.content.policy.reworded,
        **editor_context(request, key),
    )
