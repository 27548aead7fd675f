"""Every flow through REST, the widget and MCP: with few orders, with 1,000, and on an order of 200 lines."""

import statistics
from itertools import count

from benchmarks._timing import Caller
from tests.support.server import Server
from tests.support.shop import PRODUCTS, order

RUNS = 20
# name: the status that the order needs, and what the shopper writes
FLOWS = {
    "status": ("shipped", ["my parcel {} still hasnt turned up, any idea where it got to"]),
    "which order": ("shipped", ["where is my order"]),
    "stock": ("paid", ["do you have the wool sweater in L"]),
    "faq": ("paid", ["what is your returns policy"]),
    "refund status": ("delivered", ["where is my refund for {}"]),
    "cancel": ("paid", ["please cancel {}", "yes"]),
    "address": ("paid", ["change the address on {}", "9 Mill Lane, Salem, OR 97301", "yes"]),
    "change item": ("paid", ["change the sweater in {} to L", "yes"]),
    "return": ("delivered", ["I want to return the sweater from {}", "too warm", "yes"]),
    "exchange": ("delivered", ["exchange the sweater in {} for size S", "yes"]),
    "problem": ("delivered", ["the sweater in {} arrived torn", "yes"]),
}
SHOPPERS = ("few orders", "1,000 orders", "200 lines")
_numbers = count(100_000)


def an_order(status, shopper):
    number = f"#{next(_numbers)}"
    row = order(number, status, ["SWEATER-2"], customer={"id": "many" if shopper == "1,000 orders" else number})
    if shopper == "200 lines":
        row["items"] += [{"sku": f"PART-{line}", "name": f"Spare Part {line}", "price": "1.00"} for line in range(199)]
        row["total"] = "279.00"
    return row


def play(say, row, texts):
    """The time of each turn."""
    conversation, times = None, []
    for text in texts:
        took, answer = say(row["customer"]["id"], text.format(row["number"]), conversation)
        assert text != "yes" or answer["state"] == "idle", answer
        assert answer["state"] == "confirming" or texts[len(times) + 1 : len(times) + 2] != ["yes"], answer
        conversation = answer["conversation_id"]
        times.append(took)
    return times


def use_tools(call, row):
    about = {"customer_id": row["customer"]["id"], "order_number": row["number"]}
    reading, _ = call("order_status", about)
    proposing, proposal = call("propose_cancel", about)
    confirming, _ = call("confirm_change", {"proposal_id": proposal["proposal_id"]})
    return [reading, proposing, confirming]


def main():
    cases = [(interface, flow) for flow in FLOWS for interface in ("rest", "widget")] + [
        ("tool", "cancel"),
        ("mcp", "cancel"),
    ]
    rows = {
        (*case, shopper): [an_order(FLOWS[case[1]][0], shopper) for _ in range(RUNS)]
        for case in cases
        for shopper in SHOPPERS
    }
    filler = [an_order("delivered", "1,000 orders") for _ in range(1000 - len(cases) * RUNS)]
    with Server() as server:
        server.load(products=[product | {"stock": 10**6} for product in PRODUCTS], own=sum(rows.values(), filler))
        caller = Caller(server)
        server.start()
        print("Median ms of each turn; a change's last is its yes. Tools: read, propose, confirm.")
        print(f"{'':22}" + "".join(f"{shopper:>22}" for shopper in SHOPPERS))
        for interface, flow in cases:
            call, cells = getattr(caller, interface), []
            for shopper in SHOPPERS:
                runs = [
                    use_tools(call, row) if interface in ("tool", "mcp") else play(call, row, FLOWS[flow][1])
                    for row in rows[interface, flow, shopper]
                ]
                cells.append(" ".join(f"{statistics.median(turn):5.1f}" for turn in zip(*runs, strict=True)))
            print(f"{flow:15}{interface:7}" + "".join(f"{cell:>22}" for cell in cells))


if __name__ == "__main__":
    main()
