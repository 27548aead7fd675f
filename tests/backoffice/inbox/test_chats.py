import pytest
from django.urls import reverse

from assistant.channels.widget.models import Photo, Rating
from assistant.conversations.models import Conversation, StoredTurn
from assistant.tickets.models import Ticket
from backoffice.inbox.models import Note, Review, SavedReply
from common.outside import network
from tests.support.clock import later
from tests.support.model_server import completion, serving
from tests.support.shop import order, tracking

PERSON = "I want to talk to a person"


@pytest.fixture
def chat(api, stock_shop):
    stock_shop(order("#1001", "shipped"))
    return api.chat("mia").say("where is #1001?", PERSON)


def test_a_reply_takes_over_and_resolving_hands_back(api, chat, heard):
    api.call(f"conversations/{chat.id}/replies", {"text": "Hi {{ 1 | plus: 1 }}\x00"})
    assert heard(chat) == ["Hi {{ 1 | plus: 1 }}"]
    assert (chat.say("where is #1001?").text, chat.state) == ("", "human")

    assert api.call(f"conversations/{chat.id}/resolve", {})["state"] == "idle"
    assert api.call(f"conversations/{chat.id}/resolve", {})["replies"] == []
    assert tracking("#1001") in chat.say("where is #1001?").text
    chat.say(PERSON)
    assert [ticket.status for ticket in Ticket.objects.order_by("created_at")] == ["resolved", "waiting"]


def test_two_agents_cannot_have_one_chat(ana, staff, api, chat, heard):
    ben = staff("Ben")
    assert ana.act(chat, "take").status_code == 200
    for do in ("take", "reply", "release", "hand_back", "resolve"):
        refusal = ben.act(chat, do, text="Me too")
        assert (refusal.status_code, refusal.json()["error"]) == (409, "Ana has this conversation.")
    assert api.post(f"conversations/{chat.id}/replies", {"text": "Hello"}).json()["error"]["code"] == "taken"
    assert heard(chat) == []

    assert ben.act(chat, "take_from_colleague").status_code == 200
    assert ana.act(chat, "reply", text="Hello").status_code == 409
    ben.act(chat, "release")
    assert ana.act(chat, "reply", text="Hello").status_code == 200


def test_what_is_sent_again_is_kept_once_and_reopens_nothing(ana, chat, heard):
    for _ in range(2):
        ana.act(chat, "note", text="A regular", message_id="1")
        ana.act(chat, "reply", text="Hello", message_id="2")
    ana.act(chat, "resolve")
    ana.act(chat, "reply", text="Hello", message_id="2")
    assert heard(chat).count("Hello") == Note.objects.filter(event="note").count() == 1
    assert Ticket.objects.get().status == "resolved"


def test_a_note_is_for_staff_alone(ana, api, chat):
    ana.act(chat, "note", text="<b>Rude</b> last time")
    assert "Rude" not in api.get(f"conversations/{chat.id}").text
    assert "&lt;b&gt;Rude" in ana.page("conversation", chat.id)
    assert Ticket.objects.get().status == "waiting"


@pytest.mark.parametrize("text", ["", " \n\u200b", "x" * 10_001])
def test_an_empty_or_endless_reply_is_refused(ana, api, chat, text):
    assert ana.act(chat, "reply", text=text).status_code == 400
    assert api.post(f"conversations/{chat.id}/replies", {"text": text}).status_code == 400
    assert Ticket.objects.get().status == "waiting"


def test_stepping_in_drops_the_proposal_and_its_buttons(ana, api, stock_shop):
    stock_shop(order("#1001"))
    chat = api.chat("mia").say("cancel #1001")
    ana.act(chat, "reply", text="Shall I look for another size?")
    assert (chat.say("Yes, go ahead").text, chat.state) == ("", "human")
    ana.act(chat, "resolve")
    chat.say("yes")
    assert api.call("requests")["requests"] == []


def test_a_slow_turn_says_nothing_once_staff_have_the_chat(ana, api, settings, run_jobs, heard):
    with serving(completion('{"intent": "stock"}')) as model:
        settings.MODEL, settings.MODEL_URL, settings.MODEL_KEY, settings.TIERS = "tiny", model.url, "key", ["model"]
        with network.forbidden():
            chat = api.chat("mia").send(text="any of those left?", wait=False)
        assert chat.state == "working"
        ana.act(chat, "reply", text="I will check.")
        run_jobs()
    assert heard(chat) == ["I will check."]
    assert api.call(f"conversations/{chat.id}")["state"] == "human"


def test_handing_back_keeps_the_ticket_and_asking_again_queues_it(ana, chat):
    ana.act(chat, "reply", text="I will ask the carrier.")
    ana.act(chat, "hand_back")
    assert tracking("#1001") in chat.say("where is #1001?").text
    assert "Back with the assistant" in ana.page("queue", view="mine")
    chat.say(PERSON)
    assert list(Ticket.objects.values_list("status", "assignee")) == [("waiting", "")]


def test_the_shopper_can_still_go_back_to_the_assistant(ana, chat):
    ana.act(chat, "take")
    assert chat.press("Carry on").state == "idle"


def test_a_message_that_has_just_come_is_not_resolved_unread(ana, chat):
    seen = Conversation.objects.get().last_id
    chat.say("one more thing")
    assert ana.act(chat, "resolve", seen=seen).status_code == 409
    assert ana.act(chat, "resolve", seen=seen + 1).status_code == 200


def test_the_queue_puts_the_urgent_first_then_the_longest_wait(ana, api, db):
    answered, old, new, urgent = (api.chat(name).say(PERSON) for name in ("answered", "old", "new", "urgent"))
    urgent.say("I will file a chargeback")
    ana.act(answered, "reply", text="Hello")

    def listed(**filters):
        page = ana.page("queue", **filters)
        chats = [chat for chat in (answered, old, new, urgent) if chat.id in page]
        return [chat.customer for chat in sorted(chats, key=lambda chat: page.index(chat.id))]

    assert listed() == ["urgent", "old", "new", "answered"]
    assert listed(view="mine") == listed(assignee=f"user:{ana.user.pk}") == ["answered"]
    assert listed(q=str(Ticket.objects.get(conversation=old.id))) == ["old"]
    assert listed(reason="refund") == listed(view="resolved") == []
    assert listed(view="nonsense", page="x", q="\x00") == listed()
    with later(minutes=75):
        assert "1 h 15 min" in ana.page("queue")


def test_the_page_says_what_is_known_and_why_each_reply_came(ana, api, stock_shop):
    stock_shop(order("#1001", "shipped"), order("#1002"))
    chat = api.chat("mia").say("where is #1001?", "cancel #1001", PERSON)
    SavedReply.objects.create(
        title="Looking", text={"en": "Hi {{ name }}, {{agent}} here, on {{ order }}.", "zh": "您好"}
    )
    photo = Photo.objects.create(conversation_id=chat.id, after=1, width=1, height=1, data=b"")
    Rating.objects.create(conversation_id=chat.id, score=2, comment="Slow")
    page = ana.page("conversation", chat.id)
    summary = page[page.index('id="summary"') : page.index('id="order-')]
    assert all(words in summary for words in (tracking("#1001"), "Refuse: it has shipped", "Asked for a person"))
    for words in ("Signed in as mia", "#1002", "order:#1001", "gather facts", "Hi Mia Example, Ana here, on #1001."):
        assert words in page
    assert str(photo.id) in page
    assert "2/5" in page


def test_a_guest_is_shown_with_as_much_as_they_proved(ana, api, stock_shop):
    stock_shop(order("#1001", "shipped"), order("#1002"))
    stranger = ana.page("conversation", api.chat().say("where is #1001?").id)
    assert "Not verified" in stranger
    assert "Linen Scarf" not in stranger
    guest = ana.page("conversation", api.chat().say("where is #1001?", "mia@example.com").id)
    assert "has not fully proved" in guest
    assert "#1002" not in guest


def test_a_long_conversation_shows_its_end_first(ana, chat):
    chat.say(*(f"message {number}." for number in range(105)))
    assert "message 0." not in ana.page("conversation", chat.id)
    assert "message 0." in ana.page("conversation", chat.id, all="")


def test_a_verdict_can_be_changed_and_taken_back(ana, chat):
    address = reverse("inbox:review", args=[StoredTurn.objects.earliest("id").id])
    for verdict, kept in (("wrong", ["wrong"]), ("off_topic", ["off_topic"]), ("silly", ["off_topic"]), ("", [])):
        ana.post(address, {"verdict": verdict})
        assert list(Review.objects.values_list("verdict", flat=True)) == kept


def test_other_staff_get_none_of_it(staff, chat):
    outsider = staff("Olga", group="")
    pages = {"queue": [], "conversation": [chat.id], "requests": [], "request": ["x"], "hours": []}
    assert {outsider.get(reverse(f"inbox:{name}", args=args)).status_code for name, args in pages.items()} == {403}
    assert outsider.act(chat, "reply", text="Hello").status_code == 403
    assert outsider.post(reverse("inbox:review", args=[1]), {"verdict": "wrong"}).status_code == 403


def test_agents_keep_their_own_saved_replies(ana, api):
    address = reverse("admin:inbox_savedreply_add")
    assert "at least one language" in ana.post(address, {"title": "Wait"}).text
    ana.post(address, {"title": "Wait", "text_en": "One moment", "text_zh": "请稍等，{{ name }}"})
    assert 'value="请稍等，{{ name }}"' in ana.page("conversation", api.chat().say("转人工").id)


def test_a_saved_reply_is_found_and_edited_in_each_language(ana):
    saved = SavedReply.objects.create(title="Wait", text={"en": "One moment", "zh": "请稍等"})
    SavedReply.objects.create(title="Sorry", text={"en": "We apologise"})
    for query in ("MOMENT", "稍等"):
        listing = ana.get(reverse("admin:inbox_savedreply_changelist"), {"q": query, "o": "3"}).text
        assert "请稍等" in listing
        assert "We apologise" not in listing
    address = reverse("admin:inbox_savedreply_change", args=[saved.pk])
    assert "请稍等</textarea>" in ana.get(address).text
    ana.post(address, {"title": "Wait", "text_en": "", "text_zh": "马上来"})
    saved.refresh_from_db()
    assert saved.text == {"zh": "马上来"}
    assert saved.text_in("en") == "马上来"


def test_a_chat_that_is_put_back_waits_again(ana, api, chat):
    ana.act(chat, "reply", text="A colleague knows more.")
    assert api.call("tickets")["tickets"][0]["waits_since"] is None
    ana.act(chat, "release")
    assert api.call("tickets?status=waiting")["tickets"][0]["waits_since"]


def test_only_those_who_edit_are_offered_the_diagram_and_a_scenario(ana, staff, chat):
    editor = staff("Olga", is_superuser=True)
    for offer in ("Show on the flow diagram", "Keep as a scenario"):
        assert offer in editor.page("conversation", chat.id)
        assert offer not in ana.page("conversation", chat.id)
    assert editor.post(reverse("review:scenario_from_conversation", args=[chat.id]), follow=True).status_code == 200
