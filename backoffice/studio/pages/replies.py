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
from backoffice.studio import labels, usage
from backoffice.studio.fields import TemplateField
from backoffice.studio.frame import gone, saved, show, studio_page
from backoffice.studio.merging import DraftForm, Values
from backoffice.studio.pages.previews import editor_context, outline
from backoffice.studio.search import search
from workflows import draft
from workflows.content import LANGUAGES, Content, Text
from workflows.draft import Place

MOST_FOUND = 25


class ReplyForm(DraftForm):
    def __init__(self, data: QueryDict | None, content: Content, key: str) -> None:
        self.key, spec = key, CATALOGUE.replies[key]
        super().__init__(data, content)
        for language in LANGUAGES:
            self.fields[language] = TemplateField(language, spec.facts, spec.required, required=True)

    def read(self, content: Content) -> Values:
        return snapshot_of(content).text(self.key).model_dump()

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
        return [(language, outline(self.text.get(language))) for language in LANGUAGES]


@studio_page
def replies(request: HttpRequest) -> HttpResponse:
    content, query = draft.content(), request.GET.get("q", "").strip()
    edited, uses = draft.unpublished(), usage.uses_lately("templates")
    rows = _rows(content, edited, uses)
    if query:
        published = _rows(draft.live_content(), edited, uses)  # what shoppers saw may have been edited since
        wordings = {
            key: [row.title, key, row.text.en, row.text.zh, *published.get(key, row).text.model_dump().values()]
            for key, row in rows.items()
        }
        return show(
            request,
            "replies",
            _("Replies"),
            days=usage.LATELY_DAYS,
            query=query,
            found=[rows[key] for key in search(query, wordings)[:MOST_FOUND]],
        )
    groups = [
        (group, _(title), [row for row in rows.values() if row.group == group])
        for group, title in CATALOGUE.groups.items()
    ]
    return show(request, "replies", _("Replies"), groups=groups, days=usage.LATELY_DAYS)


def _rows(content: Content, edited: Container[Place], uses: Counter[str]) -> dict[str, Row]:
    """All that a shopper can read, wherever it is edited."""
    snapshot = snapshot_of(content)
    answers = [*(f"faq:{key}" for key in content.faqs), *(f"intent:{key}" for key in content.intents)]
    rows = {}
    for key in (*CATALOGUE.replies, *answers):
        place, spec = labels.place_of_reply(key), CATALOGUE.replies.get(key)
        title = labels.reply_name(key, content)
        group = spec.group if spec else ""
        rows[key] = Row(title, labels.edit_url(place), snapshot.text(key), group, place in edited, uses[key])
    for decision, rules in content.rules.items():
        title = labels.place_title(("rules", decision), content)
        for rule in (rule for rule in rules if rule.why != Text()):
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
    spec, form = CATALOGUE.replies[key], ReplyForm(posted(request), draft.content(), key)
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
        versions={name: text for name, text in versions.items() if text.model_dump() != form.read(form.content)},
        decisions=[
            (name, _(decision.title))
            for name, decision in CATALOGUE.decisions.items()
            if key in decision.replies.values()
        ],
        may_be_reworded=key in form.content.policy.reworded,
        **editor_context(request, key),
    )
