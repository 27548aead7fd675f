"""An order-status turn over REST and through the widget's endpoint, in shops of three sizes.

The servers run side by side and are asked in turn, so that the machine's noise falls on all alike.
"""

import random
import statistics
import time
from contextlib import ExitStack

from benchmarks._timing import Caller, numbered_order, summary
from tests.support.server import Server

SHOPS = [(1_000, 0), (100_000, 0), (1_000_000, 1_000_000)]  # orders, and turns stored
TURNS = 1500


def copy_orders(count):
    """Runs inside the product. Importing is timed elsewhere, so here the database copies the first order itself."""
    from django.db import connection

    from orders.models import Order

    columns = {
        f'"{field.column}"': f'"{field.column}"' for field in Order._meta.concrete_fields if not field.primary_key
    }
    for column in ('"number"', '"number_key"', '"customer_id"', '"email_key"', '"document"'):
        columns[column] = f"replace(replace({column}, '1000000', CAST(1000000 + n AS TEXT)), 'c0', 'c' || n)"
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO orders_order ({', '.join(columns)})"
            f" WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count - 1})"
            f" SELECT {', '.join(columns.values())} FROM numbers, (SELECT * FROM orders_order LIMIT 1) AS first"
        )


def open_shop(stack, orders, turns):
    server = stack.enter_context(Server()).load(own=[numbered_order(0)])
    server.python(f"from benchmarks.turns import copy_orders; copy_orders({orders})")
    if turns:
        server.python(f"from tests.support.history import fill; fill({turns})")
    caller, started = Caller(server), time.perf_counter()
    server.start()
    print(f"{orders:>9,} orders: ready to serve in {time.perf_counter() - started:.1f} s")
    return caller


def main():
    with ExitStack() as stack:
        callers = [open_shop(stack, *shop) for shop in SHOPS]
        for interface in ("rest", "widget"):
            times = [[] for _ in SHOPS]
            for _ in range(TURNS):
                for caller, (orders, _), taken in zip(callers, SHOPS, times, strict=True):
                    number = random.randrange(orders)
                    took, answer = getattr(caller, interface)(f"c{number}", f"where is order #{1_000_000 + number}?")
                    assert f"JD0099{1_000_000 + number}X" in str(answer)
                    taken.append(took)
            for (orders, turns), taken in zip(SHOPS, times, strict=True):
                ratio = statistics.median(taken) / statistics.median(times[0])
                print(f"{interface:6} {orders:>9,} orders, {turns:>9,} turns: {summary(taken[10:])}, ratio {ratio:.2f}")


if __name__ == "__main__":
    main()
