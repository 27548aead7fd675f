"""The flow diagram as nodes and edges, from the state machine's table, the catalogue and the release."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from assistant.catalogue import CATALOGUE
from assistant.conversations.models import StoredTurn
from assistant.dialogue.machine import ANY, TRANSITIONS
from assistant.dialogue.tasks import ABOUT_AN_ORDER, FLOWS
from assistant.dialogue.verdict import CHANGES, FOLLOW_UPS, INTENT_OF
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
    "error": gettext_lazy("something went wrong"),
}
MOST_LISTED = 8

# How the keys begin of the replies with which a flow asks for details, and of those with which it ends.
_ASKS = {
    "change_address": ("address.",),
    "change_order": ("items.", "variant."),
    "exchange": ("items.", "variant."),
    "return_refund": ("items.", "reason."),
    "order_problem": ("items.", "problem."),
}
_SAYS = {
    "order_status": ("status.",),
    "refund_status": ("refund.",),
    "withdraw": ("outcome.withdrawn",),
    "add_tracking": ("outcome.tracking_added",),
    "stock": ("stock.", "product.which", "product.not_found"),
    "product_question": ("product.",),
    "faq": ("faq.",),
    "small_talk": ("talk.greeting", "talk.thanks", "talk.goodbye", "talk.ok"),
    "human": ("person.",),
}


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
    return [*FLOWS, *content.intents]


def turns_in(flow: str, turns: Sequence[StoredTurn]) -> list[StoredTurn]:
    def belongs(turn: StoredTurn) -> bool:
        proposes = flow in FOLLOW_UPS and f"propose.{flow}" in turn.templates.split()
        return proposes or flow == turn.intent or flow in turn.trace.get("finished", ())

    return [turn for turn in turns if belongs(turn)]


def overview(content: Content, turns: Sequence[StoredTurn] = ()) -> Graph:
    """The states. A transition that may lead anywhere passes through the flows."""
    events: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    ends: dict[tuple[str, str], Sequence[str]] = {}
    for (state, event), transition in TRANSITIONS.items():
        ends[state, event] = ["flows"] if transition.leads_to == ANY else transition.leads_to
        for end in ends[state, event]:
            events[state, end].append(str(EVENTS.get(event, event)))
    walked: defaultdict[tuple[str, str], set[str]] = defaultdict(set)  # with the events that led that way
    for turn in turns:
        start = turn.trace.get("from", "")
        through_flows = "flows" in ends.get((start, turn.event), ())
        for step in [(start, "flows"), ("flows", turn.state)] if through_flows else [(start, turn.state)]:
            walked[step].add(str(EVENTS.get(turn.event, turn.event)))
    visited = {name for step in walked for name in step}

    graph, page = Graph(_("The conversation")), reverse("studio:diagram")
    for mode in ANY:
        stays = events.pop((mode, mode), None)
        note = _("Stays here on: %s") % ", ".join(stays) if stays else ""
        graph.nodes[mode] = Node("state", Link(str(STATES.get(mode, mode)), taken=mode in visited), note=note)
    links = [
        Link(labels.intent_title(flow, content), f"{page}?flow={flow}", bool(turns_in(flow, turns)))
        for flow in flows(content)
    ]
    graph.nodes["flows"] = Node("flows", Link(_("A flow takes its next step"), taken="flows" in visited), links)
    for (start, end), names in events.items():
        graph.join(start, end, "\n".join(sorted(walked.get((start, end), ())) or names), taken=(start, end) in walked)
    for mode in ANY:
        graph.join("flows", mode, taken=("flows", mode) in walked)
    return graph


class FlowGraph:
    """One flow, from the request to its last reply, with what `turns` did marked."""

    def __init__(self, flow: str, content: Content, turns: Sequence[StoredTurn] = ()) -> None:
        self._flow, self._content = flow, content
        self._said = {key for turn in turns for key in turn.templates.split()}
        self._decided = [taken for turn in turns for taken in turn.trace.get("decisions", [])]
        self.graph = Graph(labels.intent_title(flow, content))
        is_taught = flow in (*CATALOGUE.intents, *content.intents)
        head = Link(self.graph.title, labels.edit_url(("intents", flow)) if is_taught else "", bool(turns))
        self.graph.nodes["start"] = Node("start", head)
        last = self._gather()
        if flow in CHANGES:
            self._change(last)
        else:
            self._answer(last)

    def _gather(self) -> str:
        last = "start"
        if self._flow in ABOUT_AN_ORDER:
            keys = [key for key, spec in CATALOGUE.replies.items() if spec.group == "order"]
            last = self._step(last, self._replies("order", _("Find the shopper's order"), keys, listed=2))
        if self._flow in _ASKS:
            last = self._step(last, self._replies("details", _("Ask for what is missing"), _keys(*_ASKS[self._flow])))
        return last

    def _step(self, last: str, name: str) -> str:
        """A flow passes such a step in silence when it has nothing to ask."""
        node = self.graph.nodes[name]
        passed = node.head.taken or bool(self._decided) or any(key.startswith("propose.") for key in self._said)
        passed = passed or not self._said.isdisjoint(_keys(*_SAYS.get(self._flow, ())))
        self.graph.nodes[name] = replace(node, head=replace(node.head, taken=passed))
        self.graph.join(last, name)
        return name

    def _answer(self, last: str) -> None:
        flow, status = self._flow, CATALOGUE.decisions["status"]
        keys = [key for key in _keys(*_SAYS.get(flow, ())) if key not in status.replies.values()]
        keys += [f"faq:{key}" for key in self._content.faqs if flow == "faq"]
        keys += [f"intent:{flow}"] if flow in self._content.intents else []
        self.graph.join(last, self._replies("answer", _("Answer"), keys, listed=20))
        if flow == "order_status":
            self.graph.join("answer", self._decision("status"))
            self._outcomes("status", {})

    def _change(self, last: str) -> None:
        kind = next((kind for kind, flow in INTENT_OF.items() if flow == self._flow), self._flow)
        read_back = _keys(
            f"propose.{kind}", "propose.new_" if kind == "change_address" else "propose.money", "propose.ask"
        )
        self._replies("propose", _("Read it back, and ask for a yes"), read_back)
        if kind in CATALOGUE.decisions:
            self._replies("staff", _("Say that staff must approve"), _keys("propose.staff", "propose.copy"))
            self.graph.join(last, self._decision(kind))
            self._outcomes(kind, {"allow": self._decision("review"), "staff": "staff"})
            self._outcomes("review", {"allow": "propose", "staff": "staff"})
            self.graph.join("staff", "propose")
        else:
            self.graph.join(last, "propose")
        ends = _keys(*_SAYS.get(kind, (f"outcome.{kind}", "outcome.money", "outcome.pending", "outcome.copy")))
        ends += _keys("outcome.send_back") if kind in ("return", "exchange") else []
        self.graph.join("propose", self._replies("done", _("Do it, or pass it to staff"), ends), str(EVENTS["yes"]))
        self.graph.join(
            "propose", self._replies("no", _("Change nothing"), ["talk.nothing_changed"]), str(EVENTS["no"])
        )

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
