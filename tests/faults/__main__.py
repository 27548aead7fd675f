"""python -m tests.faults --conversations N --faults N --seed N"""

import argparse
import shutil
import signal
import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from tests.faults import audit, faults, run, shoppers, stack
from tests.support.services import Postgres

SECONDS_TO_SETTLE = 120
MOST_SHOWN = 10


def _options():
    parser = argparse.ArgumentParser("python -m tests.faults", description="A mixed load under faults, then an audit.")
    parser.add_argument("--conversations", type=int, default=10_000)
    parser.add_argument("--faults", type=int, default=110)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=30, help="a load that takes longer is stopped, and fails")
    parser.add_argument("--log", type=Path, help="keep the servers' and workers' log in this file")
    options = parser.parse_args()
    if options.conversations < 1 or options.faults < 0:
        parser.error("it takes at least one conversation, and no negative number of faults")
    return options


def _tally(values):
    return ", ".join(f"{name}: {count}" for name, count in Counter(values).most_common()) or "none"


def _describe(evidence):
    visits, turns = evidence.visits, evidence.turns
    waits = sorted(visit.longest_wait for visit in visits)
    print(f"Conversations: {len(visits)} ({_tally(visit.ending for visit in visits)})")
    print(f"Confirmed changes: {_tally(visit.source for visit in visits if visit.ending == 'confirmed')}")
    print(f"Acknowledged messages: {sum(len(visit.acknowledged) for visit in visits)}")
    print(f"Read by the model: {sum(turn['tier'] == 'model' for turn in turns)}")
    print(f"Releases that answered: {len({turn['release'] for turn in turns} - {None})}")
    print(f"HTTP statuses: {_tally(evidence.statuses)}")
    middle, high = statistics.median(waits), waits[len(waits) * 99 // 100]
    print(f"A conversation's longest wait: median {middle:.1f} s, p99 {high:.1f} s, most {waits[-1]:.1f} s")


def main():
    options = _options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its processes are ended too
    visits = shoppers.plan(options.conversations, options.seed)
    with Postgres() as postgres, stack.running(postgres, shoppers.orders_of(visits)) as running:
        started, planned = time.monotonic(), faults.schedule(options.faults, options.seed)
        struck = run.run(running, visits, planned, options.seed, started + options.minutes * 60)
        print(f"Faults: {len(struck)} in {time.monotonic() - started:.0f} s ({_tally(each.name for each in struck)})")
        print(f"Changes left to staff: {run.settle(running, time.monotonic() + SECONDS_TO_SETTLE)}")
        evidence = audit.gather(running, visits)
        if options.log:
            shutil.copy(running.product.log, options.log)
    _describe(evidence)
    findings = audit.audit(evidence)
    for promise, breaches in findings.items():
        print(f"FAILED {promise}: {len(breaches)} breaches" if breaches else f"ok     {promise}")
        print("".join(f"       {breach}\n" for breach in breaches[:MOST_SHOWN]), end="")
    return int(any(findings.values()))


if __name__ == "__main__":
    sys.exit(main())
