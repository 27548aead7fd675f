"""What is done to the stack. Each fault returns once it has been mended."""

import random
import re
import subprocess
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from tests.support.outside import is_change
from tests.support.server import MANAGE
from tests.support.services import eventually


def _restart(thing, seconds):
    thing.kill()
    time.sleep(seconds)
    thing.start()


def kill_server(which, stack, chance):
    _restart(stack.servers[which], chance.uniform(0, 2))
    stack.wait_until_ready(which)


def kill_worker(which, stack, chance):
    _restart(stack.workers[which], chance.uniform(0, 2))


def restart_redis(stack, chance):
    _restart(stack.redis, chance.uniform(0.5, 6))


def flush_redis(stack, chance):
    stack.redis.flush()


def restart_postgres(stack, chance):
    _restart(stack.postgres, chance.uniform(0, 4))


def stall_model(stack, chance):
    stack.slow_model(chance.choice([3, 20]))  # within a call's timeout, or past it
    time.sleep(chance.uniform(3, 8))
    stack.slow_model(0)


def stall_shop(stack, chance):
    """Calls are held, and carried out late: by then the caller may have given up."""
    ends = time.monotonic() + chance.uniform(3, 10)

    def late(call):
        time.sleep(max(ends - time.monotonic(), 0))
        return stack.shop.forward(call)

    stack.shop.answer = late
    time.sleep(ends - time.monotonic())
    stack.shop.mend()


def lose_shops_answers(stack, chance):
    def unanswered(call):
        reply = stack.shop.forward(call)
        return None if is_change(call) else reply

    stack.shop.answer = unanswered
    time.sleep(chance.uniform(2, 5))
    stack.shop.mend()


@cache
def exported(stack):
    return stack.product.manage("export_release")


def publish(stack, chance):
    file = stack.product.folder / "release.yaml"
    text, found = re.subn(r"(?m)^(  shop_name:).*", rf"\1 Shop {chance.getrandbits(64):x}x", exported(stack))
    assert found == 1
    file.write_text(text, encoding="utf-8")
    words = [*MANAGE, "import_release", file, "--publish"]
    eventually(lambda: not subprocess.run(words, env=stack.product.env, capture_output=True).returncode, 120)


@dataclass(frozen=True)
class Fault:
    name: str
    target: str  # faults overlap, unless they have the same one
    happen: Callable


FAULTS = [
    *(Fault("server killed", f"server {which}", partial(kill_server, which)) for which in (0, 1)),
    *(Fault("worker killed", f"worker {which}", partial(kill_worker, which)) for which in (0, 1)),
    Fault("Redis restarted", "redis", restart_redis),
    Fault("Redis flushed", "redis", flush_redis),
    Fault("PostgreSQL restarted", "postgres", restart_postgres),
    Fault("model stalled", "model", stall_model),
    Fault("shop stalled", "shop", stall_shop),
    Fault("shop's answers lost", "shop", lose_shops_answers),
    Fault("release published", "release", publish),
]


def schedule(count, seed):
    """Shuffled rounds, so that even a short run has every kind."""
    chance, faults = random.Random(seed), []
    while len(faults) < count:
        faults += chance.sample(FAULTS, len(FAULTS))
    return faults[:count]
