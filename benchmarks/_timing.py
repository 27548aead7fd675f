"""What the benchmarks of turns share."""

import statistics
import time

from tests.support.shop import order


def many_orders(count, **details):
    """Order number n belongs to customer cn."""
    for number in range(count):
        customer = {"id": f"c{number}", "email": f"c{number}@example.com"}
        yield order(f"#{1_000_000 + number}", "shipped", customer=customer, **details)


def milliseconds(call, *arguments, **keywords):
    started = time.perf_counter()
    call(*arguments, **keywords)
    return (time.perf_counter() - started) * 1000


def summary(times):
    return f"median {statistics.median(times):6.2f} ms, p99 {statistics.quantiles(times, n=100)[98]:6.2f} ms"
