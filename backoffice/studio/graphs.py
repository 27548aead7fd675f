"""The flow diagram as nodes and edges, from the state machine's tables, the flows' declarations and the release."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.catalogue import CATALOGUE
from assistant.conversations.models import StoredTurn
from assistant.dialogue.machine import ANY, INTERRUPTIONS, TRANSITIONS
from assistant.dialogue.registry import all_flows, flow_for
from backoffice.studio import labels
from workflows.content import Content
from workflows.snapshot import rules_of

STATES = {
    "idle": gettext_lazy("Ready for a request"),
    "asking": gettext_lazy("Waiting for an answer"),
    "confirming": gettext_lazy("Waiting for a yes"),
    "human": gettext_lazy("With staff"),
}
EVENTS = {
    "request": gettext_lazy("a request"),
    "unclear": gettext_lazy("something unclear"),
    "answer": gettext_lazy("an answer"),
    "correction": gettext_lazy("a correction"),
    "yes": gettext_lazy("yes"),
    "no": gettext_lazy("no"),
    "code": gettext_lazy("a code"),
    "new_code": gettext_lazy("asks for a new code"),
    "no_number": gettext_lazy("has no order number"),
    "person": gettext_lazy("asks for a person"),
    "urgent": gettext_lazy("an urgent phrase"),
    "old_button": gettext_lazy("an old button"),
    "resume": gettext_lazy("back to the assistant"),
    "contact": gettext_lazy("leaves a contact"),
    "for_staff": gettext_lazy("a message through a link that is not verified"),
    "message": gettext_lazy("any message"),
    "while_off": gettext_lazy("any message while the assistant is off"),
    "error": gettext_lazy("something went wrong"),
    "unanswered": gettext_lazy("a message could not be answered"),
    "expired": gettext_lazy("a long silence"),
    "erased": gettext_lazy("personal data is erased"),
    "taken": gettext_lazy("staff take over"),
    "handed_back": gettext_lazy("staff hand back"),
    "resolved": gettext_lazy("staff resolve it"),
}
MOST_LISTED = 8

type Edge = tuple[str, str]


@dataclass(frozen=True)
class Link:
    title: str
    url: str = ""
    taken: bool = False


@dataclass(frozen=True)
class Node:
    kind: str  # state, flows, start, decision or replies
    head: Link
    links: Sequence[Link] = ()
    more: int = 0  # links that are not listed
    note: str = ""


@dataclass
class Graph:
    title: str
    nodes: dict[str, Node] = field(default_factory=dict)
    edges: list[dict[str, object]] = field(default_factory=list)

    def join(self, start: str, end: str, label: str = "", *, taken: bool | None = None) -> None:
        both = self.nodes[start].head.taken and self.nodes[end].head.taken
        self.edges.append({"from": start, "to": end, "label": label, "taken": both if taken is None else taken})


def flows(content: Content) -> list[str]:
    return [*all_flows(), *content.intents]


def turns_in(flow: str, turns: Sequence[StoredTurn]) -> list[StoredTurn]:
    def belongs(turn: StoredTurn) -> bool:
        proposes = flow_for(flow).reported_as and f"propose.{flow}" in turn.templates.split()
        return bool(proposes) or flow == turn.intent or flow in turn.trace.get("finished", ())

    return [turn for turn in turns if belongs(turn)]


def overview(content: Content, turns: Sequence[StoredTurn] = ()) -> Graph:
    """The states. A transition that may lead anywhere passes through the flows."""
    events = _events_by_edge()
    walked = _walked(turns)
    visited = {name for edge in walked for name in edge}
    graph = Graph(_("The conversation"))
    for mode in ANY:
        stays = events.pop((mode, mode), None)
        note = _("Stays here on: %s") % ", ".join(stays) if stays else ""
        graph.nodes[mode] = Node("state", Link(str(STATES.get(mode, mode)), taken=mode in visited), note=note)
    page = reverse("studio:diagram")
    links = [
        Link(labels.intent_title(flow, content), f"{page}?flow={flow}", bool(turns_in(flow, turns)))
        for flow in flows(content)
    ]
    graph.nodes["flows"] = Node("flows", Link(_("A flow takes its next step"), taken="flows" in visited), links)
    for edge, names in events.items():
        shown = sorted(walked[edge]) if edge in walked else names
        graph.join(*edge, "\n".join(shown), taken=edge in walked)
    for mode in ANY:
        graph.join("flows", mode, taken=("flows", mode) in walked)
    return graph


def _event_title(event: str) -> str:
    return str(EVENTS.get(event, event))


def _events_by_edge() -> dict[Edge, list[str]]:
    events: defaultdict[Edge, list[str]] = defaultdict(list)
    for (mode, event), transition in TRANSITIONS.items():
        ends = ["flows"] if transition.leads_to == ANY else transition.leads_to
        for end in ends:
            events[mode, end].append(_event_title(event))
    for (mode, interruption), end in INTERRUPTIONS.items():
        events[mode, end].append(_event_title(interruption))
    return events


def _walked(turns: Sequence[StoredTurn]) -> dict[Edge, set[str]]:
    """With the events that led that way."""
    through_flows: set[tuple[str, str]] = {row for row, transition in TRANSITIONS.items() if transition.leads_to == ANY}
    walked: defaultdict[Edge, set[str]] = defaultdict(set)
    for turn in turns:
        start = turn.trace.get("from", "")
        path = [start, "flows", turn.state] if (start, turn.event) in through_flows else [start, turn.state]
        for edge in pairwise(path):
            walked[edge].add(_event_title(turn.event))
    return walked


class FlowGraph:
    """One flow, from the request to its last reply, with what `turns` did marked."""

    def __init__(self, intent: str, content: Content, turns: Sequence[StoredTurn] = ()) -> None:
        self._intent = intent
        self._flow = flow_for(intent)
        self._content = content
        self._said = {key for turn in turns for key in turn.templates.split()}
        self._decided = [taken for turn in turns for taken in turn.trace.get("decisions", [])]
        self.graph = Graph(labels.intent_title(intent, content))
        is_taught = intent in (*CATALOGUE.intents, *content.intents)
        url = labels.edit_url(("intents", intent)) if is_taught else ""
        self.graph.nodes["start"] = Node("start", Link(self.graph.title, url, bool(turns)))
        last = self._gather()
        if self._flow.is_a_change:
            self._change(last)
        else:
            self._answer(last)

    def _own_keys(self, beginning: str = "") -> list[str]:
        return [reply.key for reply in self._flow.replies if reply.key.startswith(beginning)]

    def _gather(self) -> str:
        last = "start"
        if self._flow.is_about_an_order:
            keys = [key for key, spec in CATALOGUE.replies.items() if spec.group == "order"]
            last = self._step(last, self._replies("order", _("Find the shopper's order"), keys, listed=2))
        # The replies that ask for a slot are named after it.
        keys = _keys(*(f"{slot}." for slot in self._flow.slots))
        if details := [key for key in keys if CATALOGUE.replies[key].group == "details"]:
            last = self._step(last, self._replies("details", _("Ask for what is missing"), details))
        return last

    def _step(self, last: str, name: str) -> str:
        """A flow passes such a step in silence when it has nothing to ask."""
        node = self.graph.nodes[name]
        passed = node.head.taken or self._went_past_its_questions()
        self.graph.nodes[name] = replace(node, head=replace(node.head, taken=passed))
        self.graph.join(last, name)
        return name

    def _went_past_its_questions(self) -> bool:
        if self._decided or any(key.startswith("propose.") for key in self._said):
            return True
        return not self._said.isdisjoint(self._own_keys())

    def _answer(self, last: str) -> None:
        decision = self._flow.decision
        decided = decision.replies.values() if decision else ()
        keys = [key for key in self._answer_keys() if key not in decided]
        if keys:
            self.graph.join(last, self._replies("answer", _("Answer"), keys, listed=20))
            last = "answer"
        if decision:
            self.graph.join(last, self._decision(decision.key))
            self._outcomes(decision.key, {})

    def _answer_keys(self) -> list[str]:
        keys = self._own_keys()
        if "product" in self._flow.slots:
            keys = ["product.which", "product.not_found", *keys]
        if self._intent == "faq":
            keys += [f"faq:{key}" for key in self._content.faqs]
        if self._intent in self._content.intents:
            keys.append(f"intent:{self._intent}")
        return keys

    def _change(self, last: str) -> None:
        self._replies("propose", _("Read it back, and ask for a yes"), self._read_back_keys())
        decision = self._flow.decision
        if decision and self._flow.kind:
            self._replies("staff", _("Say that staff must approve"), ["propose.staff", "propose.copy"])
            self.graph.join(last, self._decision(decision.key))
            self._outcomes(decision.key, {"allow": self._decision("review"), "staff": "staff"})
            self._outcomes("review", {"allow": "propose", "staff": "staff"})
            self.graph.join("staff", "propose")
        elif decision:
            self.graph.join(last, self._decision(decision.key))
            self._outcomes(decision.key, {decision.default: "propose"})
        else:
            self.graph.join(last, "propose")
        done = self._replies("done", _("Do it, or pass it to staff"), self._outcome_keys())
        self.graph.join("propose", done, _event_title("yes"))
        dropped = self._replies("no", _("Change nothing"), ["talk.nothing_changed"])
        self.graph.join("propose", dropped, _event_title("no"))

    def _read_back_keys(self) -> list[str]:
        money = [] if "address" in self._flow.slots else ["propose.money"]
        return [*self._own_keys("propose."), *money, "propose.ask"]

    def _outcome_keys(self) -> list[str]:
        keys = self._own_keys("outcome.")
        if self._flow.kind:
            keys += ["outcome.money", "outcome.pending", "outcome.copy"]
        if self._flow.sends_goods_back:
            keys.append("outcome.send_back")
        return keys

    def _decision(self, key: str) -> str:
        fired = {taken["rule"] for taken in self._decided if taken["decision"] == key}
        rules = rules_of(self._content, key)
        links = [
            Link(
                f"{number}. {labels.rule_sentence(key, rule, self._content.policy)}",
                reverse("studio:rule", args=[key, rule.id]),
                rule.id in fired,
            )
            for number, rule in enumerate(rules, 1)
            if number <= MOST_LISTED or rule.id in fired
        ]
        head = Link(labels.decision_title(key), labels.edit_url(("rules", key)), bool(fired))
        note = _("Otherwise: %s") % labels.outcome_title(key, CATALOGUE.decisions[key].default)
        self.graph.nodes[f"decision:{key}"] = Node("decision", head, links, len(rules) - len(links), note)
        return f"decision:{key}"

    def _outcomes(self, key: str, leads_to: dict[str, str]) -> None:
        """An edge for each outcome that the release's rules can reach."""
        spec = CATALOGUE.decisions[key]
        taken = {each["outcome"] for each in self._decided if each["decision"] == key}
        reachable = {spec.default, spec.unknown, *(rule.then for rule in rules_of(self._content, key)), *taken}
        for outcome in (outcome for outcome in spec.outcomes if outcome in reachable):
            end = leads_to.get(outcome)
            if not end and outcome in spec.replies:
                end = self._replies(f"{key}:{outcome}", _("Reply"), [spec.replies[outcome]])
            if end:
                self.graph.join(f"decision:{key}", end, labels.outcome_title(key, outcome), taken=outcome in taken)

    def _replies(self, name: str, title: str, keys: Sequence[str], listed: int = MOST_LISTED) -> str:
        shown = [key for position, key in enumerate(keys) if position < listed or key in self._said]
        links = [reply_link(key, self._content, taken=key in self._said) for key in shown]
        spec = CATALOGUE.replies.get(keys[0]) if keys else None
        url = f"{reverse('studio:replies')}#{spec.group}" if spec else ""
        head = Link(title, url, any(link.taken for link in links))
        self.graph.nodes[name] = Node("replies", head, links, len(keys) - len(shown))
        return name


def reply_link(key: str, content: Content, *, taken: bool = False) -> Link:
    return Link(labels.reply_name(key, content), labels.edit_url(labels.place_of_reply(key)), taken)


def _keys(*beginnings: str) -> list[str]:
    return [key for key in CATALOGUE.replies if key.startswith(beginnings)]
