"""The front page's numbers and charts for one selection. It reads only totals, however many turns are stored."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any

from django.db.models import QuerySet, Sum
from django.utils import formats
from django.utils.translation import gettext as _

from backoffice.insights.figures import FAMILIES, FIRST_REPLIES, OUTCOMES, STEPS, TIERS
from backoffice.insights.models import Setup, Total
from backoffice.insights.selection import Selection

_NOTHING = "–"
_MOST_BARS = 15


@dataclass(frozen=True)
class Number:
    title: str
    shown: str
    link: str
    note: str = ""
    width: int = 0  # of its bar, in percent
    key: str = ""


@dataclass(frozen=True)
class Bars:
    name: str
    title: str
    note: str
    rows: list[Number] = field(default_factory=list)


def summed(totals: QuerySet[Total]) -> Counter[str]:
    return Counter({figure: int(value) for figure, value in totals.values_list("figure").annotate(Sum("value"))})


def labelled(figures: Counter[str], name: str) -> Counter[str]:
    """The figures of one family, by label."""
    prefix = f"{name}:"
    return +Counter({figure.removeprefix(prefix): n for figure, n in figures.items() if figure.startswith(prefix)})


def cost(tokens: int, setup: Setup) -> Decimal | None:
    return None if setup.token_price is None else setup.token_price * tokens / 1_000_000


class Report:
    def __init__(self, selection: Selection, setup: Setup) -> None:
        self.selection = selection
        self.setup = setup
        self.totals = Total.objects.filter(selection.rows)
        self.figures = summed(self.totals)

    def flow_numbers(self) -> list[Number]:
        figures = self.figures
        started = self.figures["conversations"]
        ratings = self._of("rating")
        replied = self._of("first_reply").total()
        stars = sum(int(score) * count for score, count in ratings.items())
        return [
            self._number("conversations", _count(started), _("%s messages") % _count(figures["turns"])),
            self._number(
                "outcome:resolved",
                _percent(figures["outcome:resolved"], started),
                _("%(resolved)s, and %(helped)s too recent to tell")
                % {"resolved": _count(figures["outcome:resolved"]), "helped": _count(figures["outcome:helped"])},
                _("Resolved"),
            ),
            self._number(
                "outcome:staff",
                _percent(figures["outcome:staff"], started),
                _("%(part)s of %(whole)s") % {"part": _count(figures["outcome:staff"]), "whole": _count(started)},
                _("Handed to staff"),
            ),
            self._number(
                "first_reply",
                _duration(figures["first_reply_seconds"] / replied) if replied else _NOTHING,
                _("mean of %s") % _count(replied),
                _("First staff reply"),
            ),
            self._number(
                "rating",
                f"{stars / ratings.total():.1f} ★" if ratings else _NOTHING,
                _("mean of %s") % _count(ratings.total()),
            ),
        ]

    def flow_bars(self) -> list[Bars]:
        return [
            self._bars("outcome", _("Conversations"), OUTCOMES),
            self._bars("intent", _("Conversations with each intent")),
            self._bars("gave_up", _("Questions that went an hour without an answer")),
            self._bars("hand_off", _("By reason")),
            self._bars("error", _("Replies that were given because something did not work")),
            self._bars("first_reply", _("From the hand-off, by the clock"), FIRST_REPLIES),
            self._bars("rating", _("Given by shoppers"), "54321"),
            self._time_per_step(),
            self._bars("channel", _("Conversations")),
        ]

    def model_numbers(self) -> list[Number]:
        figures = self.figures
        calls = self.figures["model_calls"]
        spent = cost(figures["model_tokens"], self.setup)
        reviewed = self._of("verdict").total()
        right = figures["verdict:right"]
        return [
            self._number("model_calls", _count(calls), _("%s more from the cache") % _count(figures["model_cached"])),
            self._number(
                "model_tokens",
                _count(figures["model_tokens"]),
                _("No price is set") if spent is None else _("Cost: %s") % f"{_money(spent)} {self.setup.currency}",
            ),
            self._number(
                "model_unusable", _count(figures["model_unusable"]), _percent(figures["model_unusable"], calls)
            ),
            self._number(
                "model_unanswered", _count(figures["model_unanswered"]), _percent(figures["model_unanswered"], calls)
            ),
            self._number(
                "model_calls",
                _duration(figures["model_ms"] / calls / 1000) if calls else _NOTHING,
                _("mean of %s") % _count(calls),
                _("Time per call"),
            ),
            self._number("verdict", _percent(right, reviewed), _("of %s reviewed") % _count(reviewed), _("Accuracy")),
        ]

    def model_bars(self) -> list[Bars]:
        return [self._bars("tier", _("Messages that had to be read"), TIERS), self._accuracy()]

    def charts(self) -> dict[str, Any]:
        """For static/insights/charts.js: each day's outcomes and tokens."""
        days = self.selection.days
        series = {f"outcome:{name}": title for name, title in OUTCOMES.items()}
        by_day = self.totals.filter(figure__in=[*series, "model_tokens"]).values_list("day", "figure")
        values = {(day, figure): int(value) for day, figure, value in by_day.annotate(Sum("value"))}

        def line(figure: str, title: object) -> dict[str, Any]:
            data = [values.get((day, figure), 0) for day in days]
            return {"label": str(title), "figure": figure, "link": self.selection.link(figure), "data": data}

        return {
            "days": days,
            "outcomes": [line(figure, title) for figure, title in series.items() if self.figures[figure]],
            "tokens": [line("model_tokens", _("Tokens"))],
        }

    def _of(self, name: str) -> Counter[str]:
        return labelled(self.figures, name)

    def _number(self, figure: str, shown: str, note: str = "", title: str = "") -> Number:
        name, _colon, label = figure.partition(":")
        if not title:
            title = FAMILIES[name].title_of(label) if label else FAMILIES[name].title
        return Number(title, shown, self.selection.link(figure), note, key=label)

    def _bars(self, name: str, note: str, order: Iterable[str] = ()) -> Bars:
        """The largest first, unless there is an `order`."""
        counts = self._of(name)
        labels = [label for label in order if counts[label]]
        if not labels:
            labels = [label for label, _n in counts.most_common(_MOST_BARS)]
        rows = [
            replace(
                self._number(f"{name}:{label}", _count(counts[label]), _percent(counts[label], counts.total())),
                width=round(100 * counts[label] / max(counts.values())),
            )
            for label in labels
        ]
        return Bars(name, FAMILIES[name].title, note, rows)

    def _time_per_step(self) -> Bars:
        bars = self._bars("step_us", _("Mean for one message"), STEPS)
        took = self._of("step_us")
        rows = [replace(row, shown=_duration(took[row.key] / self.figures["turns"] / 1e6)) for row in bars.rows]
        return replace(bars, rows=rows)

    def _accuracy(self) -> Bars:
        reviewed = self._of("reviewed")
        wrong = self._of("wrong")
        right = {tier: reviewed[tier] - wrong[tier] for tier in TIERS if reviewed[tier]}
        rows = [
            replace(
                self._number(f"reviewed:{tier}", _percent(count, reviewed[tier]), f"{count}/{reviewed[tier]}"),
                width=round(100 * count / reviewed[tier]),
            )
            for tier, count in right.items()
        ]
        return Bars("reviewed", _("Accuracy"), _("Only on the turns that staff chose to review"), rows)


def _count(number: int) -> str:
    return formats.number_format(number, force_grouping=True)


def _percent(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole else _NOTHING


def _money(amount: Decimal) -> str:
    return f"{amount:.4f}" if 0 < amount < 1 else f"{amount:,.2f}"


def _duration(seconds: float) -> str:
    if seconds < 1:
        decimals = 2 if seconds < 0.01 else 0
        return _("%s ms") % f"{seconds * 1000:.{decimals}f}"
    if seconds < 120:
        decimals = 1 if seconds < 10 else 0
        return _("%s s") % f"{seconds:.{decimals}f}"
    if seconds < 7200:
        return _("%s min") % f"{seconds / 60:.0f}"
    return _("%s h") % f"{seconds / 3600:.1f}"
