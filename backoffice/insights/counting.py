"""What one conversation adds to the figures. A turn counts on its own day and release; the rest, where it started."""

from collections import Counter, defaultdict
from datetime import date, datetime

from django.utils import timezone

from backoffice.insights import outcomes
from backoffice.insights.histories import History, Said

type Shares = dict[tuple[date, int], Counter[str]]  # by day and release

_KIND_FIGURES = {"widget": "in_widget"}  # the kinds of channel whose conversations are counted apart
FIRST_REPLY_SECONDS = (60, 180, 900, 3600, 4 * 3600, 24 * 3600)
ERROR_BRANCHES = frozenset(
    """error.reply error.unavailable talk.unsure talk.out_of_scope talk.not_caught order.none_fits guest.no_match
    guest.too_many guest.needs_staff code.wrong code.expired code.failed code.too_many propose.unclear propose.expired
    propose.changed address.fragment product.not_found faq.no_answer person.offer refuse.stale stock.stale
    status.stale""".split()
)


def shares(history: History, outcome: outcomes.Outcome, now: datetime) -> Shares:
    counted: Shares = defaultdict(Counter)
    zone = timezone.get_default_timezone()

    def share_at(at: datetime, turn: Said | None) -> Counter[str]:
        release = turn.release if turn else None
        return counted[at.astimezone(zone).date(), release or 0]

    start = share_at(history.started_at, history.turns[0] if history.turns else None)
    start.update(["conversations", f"channel:{history.channel}", f"outcome:{outcome}"])
    start.update(f"rating:{score}" for score in history.ratings)
    if figure := _KIND_FIGURES.get(history.channel_kind):
        start[figure] += 1
    unseen = history.intents
    for turn in history.turns:
        share = share_at(turn.created_at, turn)
        _count_turn(share, turn, history.verdicts.get(turn.id))
        if turn.intent in unseen:
            unseen.remove(turn.intent)
            share[f"intent:{turn.intent}"] += 1
    for turn in outcomes.unanswered_questions(history, now):
        flow = "" if turn.asking_for == "intent" else turn.intent
        share_at(turn.created_at, turn)[f"gave_up:{flow}/{turn.asking_for or 'confirmation'}"] += 1
    for opened_at, reason in history.tickets:
        cause = next((turn for turn in reversed(history.turns) if turn.created_at <= opened_at), None)
        _count_hand_off(share_at(opened_at, cause), history, opened_at, reason)
    return counted


def _count_turn(share: Counter[str], turn: Said, verdict: str | None) -> None:
    share["turns"] += 1
    if turn.tier:
        share[f"tier:{turn.tier}"] += 1
    for branch in ERROR_BRANCHES.intersection(turn.templates.split()):
        share[f"error:{branch}"] += 1
    if "failed_templates" in turn.trace:
        share["error:template"] += 1
    for step, milliseconds in turn.trace.get("ms", {}).items():
        share[f"step_us:{step}"] += max(round(milliseconds * 1000), 0)
    for call in turn.trace.get("model", ()):
        if call.get("cached"):
            share["model_cached"] += 1
            continue
        share.update(model_calls=1, model_ms=call["ms"])
        if "fault" in call:
            # A call that was answered and still failed could not be parsed, was cut off, or named nothing known.
            was_answered = call["answer"] or call["fault"].startswith("The answer")
            share["model_unusable" if was_answered else "model_unanswered"] += 1
    if turn.tokens:
        share["model_tokens"] += turn.tokens
    if verdict:
        share.update([f"reviewed:{turn.tier or 'flow'}", f"verdict:{verdict}"])
        if verdict != "right":
            share[f"wrong:{turn.tier or 'flow'}"] += 1


def _count_hand_off(share: Counter[str], history: History, opened_at: datetime, reason: str) -> None:
    share[f"hand_off:{reason}"] += 1
    if replied_at := min((at for at in history.staff_replies if at >= opened_at), default=None):
        seconds = round((replied_at - opened_at).total_seconds())
        within = next((most for most in FIRST_REPLY_SECONDS if seconds <= most), "later")
        share[f"first_reply:{within}"] += 1
        share["first_reply_seconds"] += seconds
