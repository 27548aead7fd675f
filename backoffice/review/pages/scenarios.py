"""The scenarios, and how each fares under the draft."""

from itertools import count

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from assistant.conversations.models import Conversation
from backoffice.admin_pages import admin_page, render_page
from backoffice.review import findings, publishing, release_files, sentences
from backoffice.review.gate import Pending
from backoffice.review.models import Scenario
from backoffice.review.pages.common import author_of, yaml_download
from backoffice.review.scenarios import player, recorder
from backoffice.review.scenarios.script import Script
from common.database.transactions import writing
from common.text import storable

LONGEST_NAME = 120


@admin_page("workflows.view_edit")
def listing(request: HttpRequest) -> HttpResponse:
    draft, is_ready = findings.draft_to_try(Pending.read())
    scripts = [(row, Script.model_validate_json(row.document)) for row in Scenario.objects.order_by("name")]
    rows = [(row, script, player.failure(script, draft)) for row, script in scripts]
    return render_page(request, "review/scenarios.html", _("Scenarios"), rows=rows, is_ready=is_ready)


@admin_page("workflows.view_edit")
def page(request: HttpRequest, scenario_id: int) -> HttpResponse:
    scenario = get_object_or_404(Scenario, id=scenario_id)
    pending = Pending.read()
    script = Script.model_validate_json(scenario.document)
    draft, is_ready = findings.draft_to_try(pending)
    steps = [
        {
            "step": step,
            "replies": [reply["text"] for reply in played.turn.replies],
            "expected": sentences.behaviour_words(step.expect, pending.content),
            "departures": sentences.departures(step.expect, played.behaviour, pending.content),
        }
        for step, played in player.run(script, draft)
    ]
    context = {"scenario": scenario, "script": script, "steps": steps, "is_ready": is_ready, "pending": pending}
    fails = next((position for position, step in enumerate(steps, 1) if step["departures"]), 0)
    return render_page(request, "review/scenario.html", scenario.name, fails_at=fails, **context)


@require_POST
@admin_page("workflows.change_edit", "assistant.view_conversation", "orders.view_order")
def from_conversation(request: HttpRequest, conversation_id: str) -> HttpResponse:
    frozen = recorder.from_conversation(get_object_or_404(Conversation, id=storable(conversation_id)))
    if frozen is None:
        messages.warning(
            request, _("The assistant answered nothing in this conversation, so there is nothing to test.")
        )
        return redirect("inbox:conversation", conversation_id)
    return keep(request, frozen)


def keep(request: HttpRequest, frozen: recorder.Frozen) -> HttpResponse:
    steps = frozen.script.steps
    telling = next((step for step in steps if step.expect.intent not in ("", "small_talk")), steps[0])
    with writing():
        name = _free_name(request.POST.get("name", "").strip() or telling.text)
        document = frozen.script.model_dump_json()
        scenario = Scenario.objects.create(name=name, document=document, author=author_of(request))
    messages.success(request, _("The scenario is saved. From now on, every release is tested against it."))
    if frozen.departs_at:
        warning = _(
            "From message %s on, it goes otherwise than the conversation did: the release, the brake or the order has "
            "changed since. Check that what it now expects is right."
        )
        messages.warning(request, warning % frozen.departs_at)
    return redirect("review:scenario", scenario.pk)


def _free_name(wanted: str) -> str:
    name = Truncator(" ".join(storable(wanted).split())).chars(LONGEST_NAME) or _("Scenario")
    names = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in names if not Scenario.objects.filter(name=each).exists())


@require_POST
@admin_page("workflows.change_edit")
def rename(request: HttpRequest, scenario_id: int) -> HttpResponse:
    with writing():
        scenario = get_object_or_404(Scenario, id=scenario_id)
        if (name := request.POST.get("name", "").strip()) and name != scenario.name:
            scenario.name = _free_name(name)
            scenario.saved_at = timezone.now()
            scenario.save()
    return redirect("review:scenario", scenario_id)


# Changing what a scenario expects, or removing it, gets a draft past it. So both take the right to override.


@require_POST
@admin_page("workflows.override")
def accept(request: HttpRequest, scenario_id: int) -> HttpResponse:
    scenario = get_object_or_404(Scenario, id=scenario_id)
    pending = Pending.read()
    draft, is_ready = findings.draft_to_try(pending)
    if request.POST.get("seen") != pending.fingerprint or not is_ready or publishing.problems(pending.content):
        messages.warning(request, _("The draft has changed, or is not ready. Look again."))
    else:
        script = player.brought_up_to_date(Script.model_validate_json(scenario.document), draft)
        scenario.document = script.model_dump_json()
        scenario.author = author_of(request)
        scenario.saved_at = timezone.now()
        with writing():
            scenario.save()
        messages.success(request, _("The scenario now expects what the draft does."))
    return redirect("review:scenario", scenario_id)


@require_POST
@admin_page("workflows.override")
def delete(request: HttpRequest, scenario_id: int) -> HttpResponse:
    with writing():
        Scenario.objects.filter(id=scenario_id).delete()
    messages.success(request, _("The scenario is deleted."))
    return redirect("review:scenarios")


@admin_page("workflows.view_edit")
def download(request: HttpRequest) -> HttpResponse:
    return yaml_download("scenarios.yaml", release_files.write_scenarios(player.stored()))
