"""The load and the faults, in step with each other."""

import random
import threading
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from tests.faults import faults as kinds
from tests.faults.shoppers import Shopper

SHOPPERS_AT_ONCE = 96
SECONDS_PER_FAULT = 3.0  # at least
SECONDS_TO_FINISH = 90  # for the conversations that are under way when the time is up

_UNSETTLED = """
    SELECT id, status FROM orders_request
    WHERE document::json->>'sending' IN ('queued', 'sent', 'unsent', 'unknown') AND status IN ('pending', 'approved')
"""


def run(stack, visits, faults, seed, until):
    """Returns the faults that happened. They are spread evenly over the conversations, so each strikes under load."""
    kinds.exported(stack)
    seats, targets = threading.Semaphore(SHOPPERS_AT_ONCE), defaultdict(threading.Lock)
    work, struck = [], []

    def strike(fault, chance):
        try:
            time.sleep(chance.uniform(0.5, 1.5))
            fault.happen(stack, chance)
        finally:
            targets[fault.target].release()

    with ThreadPoolExecutor(SHOPPERS_AT_ONCE + len(kinds.FAULTS)) as threads:
        for index, visit in enumerate(visits):
            while len(struck) * len(visits) < (index + 1) * len(faults) and time.monotonic() < until:
                struck.append(fault := faults[len(struck)])
                targets[fault.target].acquire()
                work.append(threads.submit(strike, fault, random.Random(f"{seed}/{len(struck)}")))
            if time.monotonic() >= until:
                break
            seats.acquire()
            work.append(threads.submit(Shopper(stack, visit, until + SECONDS_TO_FINISH).run))
            work[-1].add_done_callback(lambda _: seats.release())
            time.sleep(SECONDS_PER_FAULT * len(faults) / len(visits))
    for each in work:
        each.result()
    return struck


def settle(stack, until):
    """A change that the shop did not get, or may not have, waits for staff. They approve it, which sends it again."""
    approved = set()
    while (unsettled := stack.rows(_UNSETTLED)) and time.monotonic() < until:
        for request in unsettled:
            if request["status"] == "pending":
                stack.request(0, f"requests/{request['id']}/approve", {"note": ""})
                approved.add(request["id"])
        time.sleep(2)
    return len(approved)
