"""The one page before publishing."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from assistant.conversations.models import StoredTurn
from assistant.pipeline.release import snapshot_of
from backoffice.admin_pages import admin_page, render_page
from backoffice.review import difference, findings, gate, publishing, sentences
from backoffice.review.gate import Pending
from backoffice.review.models import Review, Scenario
from backoffice.review.pages.common import author_of, turn_rows
from backoffice.review.replay import CANNOT_TELL, MOST_TURNS
from backoffice.studio import labels, usage
from common.database.transactions import Stale, writing
from workflows import draft

EXAMPLES = 3  # conversations shown under each line of the impact


class PublishForm(forms.Form):
    reviewed = forms.CharField()
    note = forms.CharField(required=False, max_length=2000)
    override = forms.CharField(required=False, max_length=2000)


@admin_page("workflows.view_edit")
def page(request: HttpRequest) -> HttpResponse:
    return _page(request, PublishForm())


def _page(request: HttpRequest, form: PublishForm, status: int = 200) -> HttpResponse:
    pending = Pending.read()
    context: dict[str, Any] = {"pending": pending, "form": form, "days": usage.LATELY_DAYS}
    found = None
    if problems := publishing.problems(pending.content):
        places = [((str(problem.path[0]), str(problem.path[1])), problem.message) for problem in problems]
        context["problems"] = [
            (labels.place_title(at, pending.content), labels.edit_url(at), why) for at, why in places
        ]
    elif not pending.is_empty:
        context["review"] = current = findings.of(pending)
        if found := findings.findings(current):
            context |= _findings(found, pending)
    context["changes"] = [_change(each, pending, found) for each in difference.changes(pending.before, pending.content)]
    response = render_page(request, "review/review.html", _("Review and publish"), **context)
    response.status_code = status
    return response


def _change(change: difference.Change, pending: Pending, found: findings.Findings | None) -> dict[str, Any]:
    section, key = change.place
    reply = {"replies": key, "faqs": f"faq:{key}", "intents": f"intent:{key}"}.get(section)
    is_gone = change.value is draft.ABSENT and section in ("faqs", "intents", "examples", "patterns")
    return {
        "change": change,
        "editor": pending.editors.get(change.place),
        "url": "" if is_gone else labels.edit_url(change.place),
        "seen": draft.fingerprint(change.value),
        "reply": reply,
        "uses": found.uses.get(reply) if found and reply else None,
    }


def _findings(found: findings.Findings, pending: Pending) -> dict[str, Any]:
    release = snapshot_of(pending.content)
    shifts = found.impact.shifts if found.impact else []
    idle = sentences.idle_rules(found.idle_rules, release)
    ids = dict(Scenario.objects.values_list("name", "id"))
    lines: list[dict[str, Any]] = [
        {"position": position, "sentence": sentence, "count": len(turns), "rows": _rows(turns[:EXAMPLES])}
        for position, (sentence, turns) in enumerate(_impact_lines(found, pending))
    ]
    return {
        "found": found,
        "most_turns": MOST_TURNS,
        "shifted": sum(len(shift.turns) for shift in shifts if shift.now != CANNOT_TELL),
        "untold": sum(len(shift.turns) for shift in shifts if shift.now == CANNOT_TELL),
        "shifts": [
            line | {"shift": shift, "causes": sentences.shift_causes(shift, release)}
            for line, shift in zip(lines, shifts, strict=False)
        ],
        "drifts": lines[len(shifts) :],
        "drifted": sum(line["count"] for line in lines[len(shifts) :]),
        "faulty_rules": [rule for rule in idle if rule.is_fault],
        "sleeping_rules": [rule for rule in idle if not rule.is_fault],
        "scenarios": len(ids),
        "failures": [
            (name, ids.get(name), failure, sentences.departures(failure.expected, failure.found, pending.content))
            for name, failure in found.failures.items()
        ],
    }


def _impact_lines(found: findings.Findings, pending: Pending) -> list[tuple[str, list[int]]]:
    """Each sentence with its turns: first the decisions, then the messages that would be read otherwise."""
    shifts = found.impact.shifts if found.impact else []
    drifts = found.reread.drifts if found.reread else []
    return [
        *((sentences.shift_sentence(shift), shift.turns) for shift in shifts),
        *((sentences.drift_sentence(drift, pending.before, pending.content), drift.turns) for drift in drifts),
    ]


def _rows(turn_ids: Sequence[int]) -> list[dict[str, Any]]:
    return turn_rows(StoredTurn.objects.filter(id__in=turn_ids).select_related("conversation").order_by("-id"))


@admin_page("workflows.view_edit")
def progress(request: HttpRequest, review_id: int) -> HttpResponse:
    """A review that has given way to another counts as done, so that its page loads again."""
    row = Review.objects.filter(id=review_id).values("stage", "done", "total").first()
    return JsonResponse(dict(row or {"stage": "done"}))


@require_POST
@admin_page("workflows.view_edit")
def again(request: HttpRequest) -> HttpResponse:
    with writing():
        Review.objects.all().delete()
    return redirect("review:review")


@admin_page("assistant.view_conversation")
def cases(request: HttpRequest, review_id: int, position: int) -> HttpResponse:
    """All the conversations behind one line of the impact."""
    pending = Pending.read()
    row = Review.objects.filter(id=review_id, fingerprint=pending.fingerprint).first()
    if row is None or (found := findings.findings(row)) is None:
        messages.info(request, _("That review is out of date. This is the new one."))
        return redirect("review:review")
    if position >= len(lines := _impact_lines(found, pending)):
        raise Http404
    sentence, turns = lines[position]
    listed = Paginator(turns, 50).get_page(request.GET.get("page"))
    context = {"sentence": sentence, "page": listed, "rows": _rows(list(listed))}
    return render_page(request, "review/cases.html", _("Impact"), **context)


@require_POST
@admin_page("workflows.change_edit")
def discard(request: HttpRequest) -> HttpResponse:
    place = request.POST.get("section", ""), request.POST.get("key", "")
    edits = {at: was for at, was, _now in draft.differences(draft.live_content(), draft.content())}
    if place in edits:
        try:
            draft.save({place: edits[place]}, author_of(request), {place: request.POST.get("seen", "")})
        except draft.Conflict as conflict:
            messages.warning(request, _("%s changed this meanwhile, so it was kept.") % conflict.author)
    return redirect("review:review")


@require_POST
@admin_page("workflows.publish")
def publish(request: HttpRequest) -> HttpResponse:
    form = PublishForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("Nothing was published. A note or a reason is plain text of up to 2,000 characters."))
        return _page(request, form, 400)
    sent = form.cleaned_data
    override = sent["override"] if request.user.has_perm("workflows.override") else ""
    try:
        published = gate.publish_draft(sent["reviewed"], author_of(request), sent["note"], override)
    except Stale:
        messages.warning(request, _("Something changed while you were reading, so nothing was published. Look again."))
    except publishing.Invalid:
        messages.error(request, _("Nothing was published: the draft has mistakes."))
    except gate.Blocked as blocked:
        messages.error(request, _("Nothing was published, because these scenarios fail: %s") % blocked)
    else:
        messages.success(request, _("Release %s is live.") % published.pk)
        return redirect("review:history")
    return _page(request, form, 409)
