from django.contrib.auth.models import Group, Permission

from assistant.catalogue import CATALOGUE
from assistant.dialogue.machine import ANY, INTERRUPTIONS, TRANSITIONS, Transition
from assistant.dialogue.registry import all_flows
from backoffice.studio import graphs
from tests.support.shop import order
from workflows import draft, starter


def links(graph):
    return [link for node in graph.nodes.values() for link in (node.head, *node.links)]


def test_every_transition_is_drawn_from_the_table(monkeypatch):
    monkeypatch.setitem(TRANSITIONS, ("human", "sneeze"), Transition(print, ("confirming",)))
    graph = graphs.overview(starter.content())
    labels = {(edge["from"], edge["to"]): edge["label"] for edge in graph.edges}
    for (state, event), transition in TRANSITIONS.items():
        for end in ["flows"] if transition.leads_to == ANY else transition.leads_to:
            said = graph.nodes[state].note if end == state else labels[state, end]
            assert str(graphs.EVENTS.get(event, event)) in said
    for (state, interruption), end in INTERRUPTIONS.items():
        said = graph.nodes[state].note if end == state else labels[state, end]
        assert str(graphs.EVENTS[interruption]) in said


def test_every_flow_ends_in_replies_and_every_decision_is_a_click_away(ana):
    reached = set()
    for flow in all_flows():
        [graph] = ana.open("diagram", flow=flow).response.context["graphs"]
        assert all(node.links for node in graph.nodes.values() if node.kind == "replies"), flow
        reached |= {link.url for link in links(graph)}
    assert {f"/admin/studio/rules/{key}/" for key in CATALOGUE.decisions} <= reached


def test_a_new_rule_and_a_new_intent_show_at_once(ana):
    assert "Refuse: final sale" not in ana.open("diagram", flow="return_refund")
    ana.open("new_rule", "return", recipe="final_sale").submit()
    ana.open("new_intent").submit(title_en="Wholesale")
    assert "/replies/refuse.final_sale/" in ana.open("diagram", flow="return_refund")
    assert "?flow=wholesale" in ana.open("diagram")
    assert "/intents/wholesale/" in [
        link.url[13:] for link in links(graphs.FlowGraph("wholesale", draft.content()).graph)
    ]


def test_the_path_of_a_conversation_is_marked(ana, api, stock_shop):
    stock_shop(order("#1001", "delivered", ("KETTLE-1",)))
    chat = api.chat("mia").say("I want to return #1001, too small", "yes")
    flow, states = ana.open("diagram", conversation=chat.id).response.context["graphs"]
    assert {(edge["from"], edge["to"]) for edge in flow.edges if edge["taken"]} == {
        ("start", "order"),
        ("order", "details"),
        ("details", "decision:return"),
        ("decision:return", "decision:review"),
        ("decision:review", "staff"),
        ("staff", "propose"),
        ("propose", "done"),
    }
    assert [link.url.split("/")[-2] for link in flow.nodes["decision:review"].links if link.taken] == ["costly_return"]
    assert {name for name, node in states.nodes.items() if node.head.taken} == {"idle", "flows", "confirming"}


def test_what_the_shopper_wrote_needs_the_right_to_read_conversations(ana, api):
    chat, group = api.chat().say("my secret wish"), Group.objects.get(name="Publishers")
    reading = Permission.objects.get(codename="view_conversation")
    group.permissions.remove(reading)
    assert "my secret wish" not in ana.open("diagram", conversation=chat.id)
    group.permissions.add(reading)
    assert "my secret wish" in ana.open("diagram", conversation=chat.id)
