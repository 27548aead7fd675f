"""How long the review takes to replay 100,000 turns, and what 500 rules add to a turn."""

import statistics
import time
from datetime import timedelta

from tests.support.server import Server

TURNS, RULES, ROUNDS = 100_000, 500, 200
RETURN = "I want to return order {}, it doesn't fit"


def many_rules():
    """None matches, so every decision goes through all of them."""
    delivered = {"fact": "order.status", "op": "is", "value": "delivered"}
    kinds = [
        lambda n: [{"fact": "items.tags", "op": "includes", "value": [f"tag-{n}", f"line-{n}"]}],
        lambda n: [delivered, {"fact": "order.total", "op": "above", "value": 10_000 - n}],
        lambda n: [{"fact": "channel", "op": "one_of", "value": [f"shop-{n}"]}, delivered],
        lambda n: [delivered, {"fact": "request.reason", "op": "includes", "value": [f"phrase {n}."]}],
    ]
    return [{"id": f"rule_{n}", "when": kinds[n % len(kinds)](n), "then": "staff"} for n in range(RULES)]


def store_history():
    """Real returns, copied under other conversations, so that every turn holds a decision and none repeats one."""
    from django.utils import timezone

    from assistant.channels.rest.kind import KIND
    from assistant.conversations.models import Conversation
    from assistant.pipeline import intake
    from assistant.pipeline.messages import Caller, Message
    from common.database.sql import insert_many
    from common.database.transactions import writing
    from orders.access import Shopper

    caller = Caller(KIND, "api", Shopper("mia"))
    originals = [intake.handle(caller, Message(RETURN.format(f"#{1000 + day}"))) for day in range(1, 41)]
    now = timezone.now()
    for start in range(0, TURNS - len(originals), len(originals)):
        conversations = [Conversation(owner="guest", channel="api", channel_kind=KIND.name) for _ in originals]
        for turn, conversation in zip(originals, conversations, strict=True):
            turn.conversation_id, turn.created_at = conversation.id, now - timedelta(seconds=TURNS - start)
        with writing():
            insert_many(conversations)
            insert_many(originals)


def time_the_review(title, changes):
    """The job as the worker runs it: scenarios, the check of the rules, and the replay with its progress."""
    from backoffice.review import findings, sentences
    from backoffice.review.gate import Pending
    from workflows import draft

    draft.save(changes, "benchmark")
    row, started, used = findings.of(Pending.read()), time.perf_counter(), time.process_time()
    findings.review_the_draft(row.pk)
    took, used = time.perf_counter() - started, time.process_time() - used
    row.refresh_from_db()
    print(f"{title}: {row.done:,} turns replayed in {took:.1f} s ({used:.1f} s of processor time). The target is 30 s.")
    print(f"  {sentences.shift_sentence(findings.findings(row).impact.shifts[0])}")


def time_a_turn():
    """A return, which asks the rules twice. The releases take turns, so that noise falls on both alike."""
    from assistant.channels.rest.kind import KIND
    from assistant.pipeline import intake
    from assistant.pipeline.messages import Caller, Message
    from backoffice.review import publishing
    from orders.access import Shopper
    from workflows import draft

    caller, seconds = Caller(KIND, "api", Shopper("mia")), {"starter": [], "many": []}
    contents = {"starter": draft.live_content(), "many": draft.content()}
    for name in [*contents] * 3:
        publishing.publish(contents[name], "benchmark")
        for _ in range(ROUNDS):
            started = time.process_time()
            turn = intake.handle(caller, Message(RETURN.format("#1001")))
            seconds[name].append(time.process_time() - started)
            assert turn.state == "confirming"
    starter, many = (statistics.median(each) * 1000 for each in seconds.values())
    print(f"A turn's processor time: {starter:.2f} ms with the starter's rules, {many:.2f} ms with {RULES} more.")
    print(f"  That is {many - starter:.2f} ms more. The target is under 1 ms.")


def measure():
    from workflows import draft

    store_history()
    time_the_review("A shorter return window", {("policy", "return_days"): 14})
    rules = [*draft.parts_of(draft.live_content())["rules"]["return"], *many_rules()]
    time_the_review(f"The same, with {RULES} more rules", {("rules", "return"): rules})
    time_a_turn()


def main():
    from tests.support import shop

    orders = [shop.order(f"#{1000 + day}", "delivered", delivered=day) for day in range(1, 41)]
    with Server().load(products=shop.PRODUCTS, own=orders) as server:
        print(server.python("from benchmarks.replay import measure; measure()"))


if __name__ == "__main__":
    main()
