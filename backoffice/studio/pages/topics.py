"""The FAQ and the intents: what shoppers ask, how they put it, and the shop's answer."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from assistant.catalogue import CATALOGUE
from assistant.channels.shapes import MAX_MESSAGE
from assistant.dialogue.registry import all_flows
from assistant.pipeline import release
from assistant.understanding import patterns
from backoffice.admin_pages import admin_page, posted
from backoffice.studio import usage
from backoffice.studio.fields import Boxes, LinesField, TemplateField, new_key
from backoffice.studio.frame import gone, saved, show, studio_page
from backoffice.studio.labels import in_admin_language, intent_title
from backoffice.studio.merging import EntryForm, Values
from backoffice.studio.pages.previews import editor_context, outline
from common.text import clean, fold
from languages import CODES, DEFAULT
from workflows import draft
from workflows.content import Content, Faq, OwnIntent, Text
from workflows.draft import ABSENT, Place

_UNTITLED = Text()
_TITLE = Boxes("title", gettext_lazy("Title in %(language)s"), max_length=100)


class TopicForm(EntryForm):
    """A title and an answer in each language."""

    def __init__(self, data: QueryDict | None, content: Content, key: str) -> None:
        super().__init__(data, content, key)
        self.add_boxes("title", _TITLE.fields())
        self.add_boxes("wording", {language: TemplateField(language) for language in CODES})

    def clean(self) -> None:
        # A title that was refused is not in `cleaned_data`, and has its own message.
        if all(self.cleaned_data.get(name) == "" for name in _TITLE.field_names.values()):
            self.add_error(_TITLE.field_names[DEFAULT], _("Give it a title, in at least one language."))

    @staticmethod
    def values_of(topic: Faq | OwnIntent) -> Values:
        return {**_TITLE.values(topic.title), **topic.answer}

    @staticmethod
    def document_of(values: Values) -> Values:
        return {"title": dict(_TITLE.text(values)), "answer": {language: values[language] for language in CODES}}


class FaqForm(TopicForm):
    questions = LinesField(
        gettext_lazy("How shoppers ask it"),
        rows=10,
        help_text=gettext_lazy("One on each line, in any language. Five or more, put in different ways, work best."),
    )

    def exists(self, content: Content) -> bool:
        return self.key in content.faqs

    def read(self, content: Content) -> Values:
        faq = Faq(title=_UNTITLED) if self.is_new else content.faqs.get(self.key, Faq(title=_UNTITLED))
        return self.values_of(faq) | {"questions": faq.questions}

    def parts(self, values: Values, content: Content) -> Mapping[Place, Any]:
        if self.is_new:
            self.key = new_key(_TITLE.text(values)[DEFAULT], content.faqs)
        return {("faqs", self.key): self.document_of(values) | {"questions": values["questions"]}}

    def without(self, content: Content) -> Mapping[Place, Any]:
        return {("faqs", self.key): ABSENT}


class IntentForm(TopicForm):
    """A built-in intent has only its examples and patterns."""

    examples = LinesField(
        gettext_lazy("Examples"),
        rows=12,
        help_text=gettext_lazy(
            "Messages that mean this, one on each line. The assistant learns from them when you publish."
        ),
    )
    patterns = LinesField(
        gettext_lazy("Patterns"),
        rows=4,
        help_text=gettext_lazy(
            "Only for what is certain: a message that holds one always means this. Plain words work, and so does a "
            "regular expression in RE2, such as gift ?(card|voucher)."
        ),
    )

    def __init__(self, data: QueryDict | None, content: Content, key: str) -> None:
        self.is_own = key not in CATALOGUE.intents
        super().__init__(data, content, key)
        self.fields = {name: field for name, field in self.fields.items() if name in self.initial}

    def clean_patterns(self) -> list[str]:
        sources: list[str] = self.cleaned_data["patterns"]
        if faults := patterns.problems(Content(patterns={"typed": sources})):
            raise forms.ValidationError([fault for _intent, fault in faults])
        return sources

    def clean_examples(self) -> list[str]:
        lines: list[str] = self.cleaned_data["examples"]
        added = {fold(line): line for line in set(lines) - set(self.initial["examples"])}
        for intent, examples in self.content.examples.items():
            if intent != self.key and added and (taken := added.keys() & map(fold, examples)):
                details = {"example": added[min(taken)], "intent": intent_title(intent, self.content)}
                raise forms.ValidationError(
                    _("“%(example)s” is an example of “%(intent)s”. Remove it there first.") % details
                )
        return lines

    def exists(self, content: Content) -> bool:
        return self.key in content.intents or not self.is_own

    def read(self, content: Content) -> Values:
        key = "" if self.is_new else self.key
        values = {"examples": content.examples.get(key, []), "patterns": content.patterns.get(key, [])}
        return values | (self.values_of(content.intents.get(key, OwnIntent(title=_UNTITLED))) if self.is_own else {})

    def parts(self, values: Values, content: Content) -> Mapping[Place, Any]:
        if self.is_new:
            self.key = new_key(_TITLE.text(values)[DEFAULT], {*content.intents, *CATALOGUE.intents, *all_flows()})
        parts = {(section, self.key): values[section] or ABSENT for section in ("examples", "patterns")}
        return parts | ({("intents", self.key): self.document_of(values)} if self.is_own else {})

    def without(self, content: Content) -> Mapping[Place, Any]:
        return {(section, self.key): ABSENT for section in ("intents", "examples", "patterns") if self.is_own}


@studio_page
def faqs(request: HttpRequest) -> HttpResponse:
    content = draft.content()
    edited = draft.unpublished()
    given = usage.uses_lately("templates")
    unanswered = usage.turns_that_used(reply="faq.no_answer") & usage.lately()
    missed = Counter(unanswered.values_list("trace__faq", flat=True))
    rows = [
        {
            "key": key,
            "title": in_admin_language(faq.title),
            "answer": outline(in_admin_language(faq.answer)),
            "has_one_language": len(faq.answer.written()) == 1,
            "questions": len(faq.questions),
            "asked": given[f"faq:{key}"] + missed[key],
            "is_edited": ("faqs", key) in edited,
        }
        for key, faq in sorted(content.faqs.items(), key=lambda item: -given[f"faq:{item[0]}"] - missed[item[0]])
    ]
    return show(request, "faqs", _("FAQ"), rows=rows, days=usage.LATELY_DAYS)


@studio_page
def faq(request: HttpRequest, key: str = "") -> HttpResponse:
    return _edit(request, FaqForm(posted(request), draft.content(), key), "faq", _("New FAQ"))


@studio_page
def intents(request: HttpRequest) -> HttpResponse:
    content = draft.content()
    edited = draft.unpublished()
    rows = [
        {
            "key": key,
            "title": intent_title(key, content),
            "own": content.intents.get(key),
            "examples": len(content.examples.get(key, [])),
            "patterns": len(content.patterns.get(key, [])),
            "is_edited": any((section, key) in edited for section in ("intents", "examples", "patterns")),
        }
        for key in (*content.intents, *CATALOGUE.intents)
    ]
    return show(request, "intents", _("Intents"), rows=rows)


@studio_page
def intent(request: HttpRequest, key: str = "") -> HttpResponse:
    form = IntentForm(posted(request), draft.content(), key)
    return _edit(request, form, "intent", intent_title(key, form.content) if key else _("New intent"))


def _edit(request: HttpRequest, form: TopicForm, page: str, untitled: str) -> HttpResponse:
    author = request.user.get_username()
    listing = f"studio:{page}s"
    if not form.is_bound and not form.is_new and not form.exists(form.content):
        return gone(request, listing)
    if "remove" in request.POST:
        if form.remove(author):
            messages.success(request, _("Removed from the draft."))
            return redirect(listing)
    elif form.save(author):
        return saved(request, reverse(f"studio:{page}", args=[form.key]))
    title = in_admin_language(_TITLE.text(form.initial))
    return show(request, page, title or untitled, form=form, **editor_context(request))


@admin_page("workflows.view_edit")
@require_POST
def try_message(request: HttpRequest) -> JsonResponse:
    """Against the patterns as they are typed, and against what is live. The model is not asked."""
    text = clean(request.POST.get("message", "")[:MAX_MESSAGE])
    sources = [line for line in LinesField("").to_python(request.POST.get("patterns")) if len(line) <= MAX_MESSAGE]
    matching = patterns.OwnPatterns({source: [source] for source in sources}).matching(text)
    live = release.live()[1]
    meant = live.reader.read(text, None).intent
    lines = [_("The pattern “%s” matches.") % source for source in sorted(matching)]
    if sources and not matching:
        lines.append(_("No pattern above matches."))
    if meant:
        lines.append(_("The live release reads it as “%s”.") % intent_title(meant, live.snapshot.content))
    else:
        lines.append(_("The live release is not sure what it means."))
    return JsonResponse({"text": " ".join(lines)})
