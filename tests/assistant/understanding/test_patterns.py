import pytest

from assistant.understanding import patterns
from common.text import clean
from workflows.content import Content

PLAIN = {
    "order_status": [
        "Where is my order #1042?",
        "any news on order 77120",
        "track order 000451",
        "where’s my package",
        "has the blue kettle shipped yet?",
        "what is the tracking number for SO20270101",
        "hi, when will my order arrive",
        "tell me where #A-17 is",
        "wait, where is 5512-AB?",
        "was order 1042 cancelled?",
        "where is 88123",
        "I don't want to cancel #1042, I just want to know when it ships",
        "帮我查订单SO2027到哪了",
        "查订单　ＳＯ２０２７",
        "我的快递到哪了",
        "SO2027发货了吗",
        "我的訂單到哪了",
        "SO2027是不是被取消了",
    ],
    "order_problem": [
        "the kettle arrived broken",
        "you sent me the wrong size",
        "收到的水壶是坏的",
        "SO2027少发了一件",
    ],
    "cancel_order": [
        "Please cancel order #W123456",
        "cancel it",
        "cancel 1042",
        "I'd like to cancel my last order, thanks",
        "cancel my order and refund me",
        "取消订单SO2027",
        "帮我把前天那个没发货的订单取消掉",
        "SO2027不要了，帮我取消",
    ],
    "change_address": [
        "I need to change the address for #1042",
        "I need to change the delivery address on order #W12345",
        "change the address on 1042 to 4 Mill Road, Leeds",
        "SO2027的收货地址改成北京市朝阳区示例街5号",
        "我要改地址",
        "change the name on the parcel",
    ],
    "change_order": [
        "I want to change the Desk Lamp (black, USB) and the Kettle in order #W12345 to a different option",
        "SO2027的围巾能改成红色吗",
        "我想改一下数量",
    ],
    "return_refund": [
        "I'd like to return something from #1042",
        "return the kettle from 1042",
        "I want a refund for #1042",
        "I want to return #1042",
        "I'd like to return the Action Camera and the Kettle from order #W12345",
        "I want to return the kettle, it is broken",
        "SO2027的水壶我要退货",
        "我要退款",
        "把水壶退了吧",
    ],
    "exchange": [
        "exchange the coat in #1042 for a size S",
        "Can I exchange the Kettle from order #W12345?",
        "我要换货",
    ],
    "refund_status": ["where is my refund?", "when will I get my money back", "退款多久到账"],
    "stock": ["Is the wool coat in stock in size S?", "羊毛围巾什么时候有货", "水壶还有货吗"],
    "product_question": ["how much is the wool coat", "水壶卖多少钱"],
    "human": ["let me speak to a real person", "agent", "转人工", "我要投诉"],
    "small_talk": ["hello!", "thanks a lot, bye", "您好", "谢谢啦"],
}

NOT_PLAIN = [
    "I don't want to cancel my order",
    "do not cancel #1042",
    "change the destination of my parcel",
    "return this and get a bigger one",
    "swap the kettle before it ships",
    "add a note to my order",
    "退货的运单号填错了",
    "啊啊啊",
    "tell me where #1 is and cancel #2",
    "cancel my subscription",
    "what is your return policy",
    "can I return it if it doesn't fit?",
    "how much is the shipping",
    "9 Return Lane, Austin",
    "change the address on my account",
    "#1042",
    "yes",
    "ok",
    "no longer needed",
    "just the kettle",
    "sorry, I meant #1043",
    "先别取消",
    "我不想退货",
    "如果不合适怎么退货",
    "查一下SO1001到哪了，再取消订单SO1002",
    "取消退款",
    "好的",
    "确认",
    "",
]


@pytest.mark.parametrize(("text", "intent"), [(text, intent) for intent, texts in PLAIN.items() for text in texts])
def test_a_plain_request_is_certain(text, intent):
    assert patterns.built_in(clean(text)) == intent


@pytest.mark.parametrize("text", NOT_PLAIN)
def test_anything_less_is_left_to_the_other_tiers(text):
    assert patterns.built_in(clean(text)) is None


@pytest.mark.parametrize("text", ["can I get a refund without returning it", "可以不退货只退款吗", "要不取消吧"])
def test_not_every_negation_is_a_refusal(text):
    assert patterns.refused(text) == set()


@pytest.mark.parametrize("word", ["亲", "没有了", "麻烦你了", "thanks ", "no thanks you ", "hi", "cancel # and ", "#"])
def test_a_word_repeated_does_not_stall_the_patterns(word):
    text = (word * 400)[:399] + "%"
    assert (patterns.built_in(text), patterns.unprompted(text)) == (None, None)


def test_faulty_patterns_are_named():
    content = Content(patterns={"human": ["(boss", ".*", ".", r"(a)\1", "the boss"]})
    faults = [message for _, message in patterns.problems(content)]
    assert ["not valid RE2" in fault for fault in faults] == [True, False, False, True]
    assert "matches every message" in faults[1]
