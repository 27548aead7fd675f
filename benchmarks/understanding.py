"""The local tiers' time for a message, a publish with many examples, and ordinary turns beside a slow model."""

import asyncio
import itertools
import json
import statistics
import time

from tests.support import shop
from tests.support.model_server import completion, serving
from tests.support.server import Server

WAITING_SHOPPERS = 200
MODEL_SECONDS = 3
TURN_EVERY = 0.02

LOCAL_TIERS = """
import random, time
from assistant.pipeline import release
from workflows import starter
reader = release.live()[1].reader
texts = random.Random(0).sample([text for texts in starter.content().examples.values() for text in texts], 3000)
for text in texts:
    reader.read(text, None)
statuses = [f"Where is my order #{n}?" for n in range(1000, 4000)]
for title, some in (("an order's status", statuses), ("any example", texts)):
    times = []
    for text in some:
        start = time.perf_counter()
        reader.read(text, None)
        times.append(time.perf_counter() - start)
    times.sort()
    print(f"local tiers, {title}: median {times[1500] * 1000:.3f} ms, p99 {times[2970] * 1000:.3f} ms")
"""

PUBLISH = """
import time
from backoffice.review import publishing
from workflows import starter
content = starter.content()
content.examples["stock"].append("a new example, so that the classifier is trained again")
count = sum(map(len, content.examples.values())) + sum(len(faq.questions) for faq in content.faqs.values())
start = time.perf_counter()
publishing.publish(content, "benchmark")
print(f"a publish with {count:,} examples: {time.perf_counter() - start:.1f} s")
"""


async def call(server, path, body=None):
    """By hand, because an HTTP client with hundreds of connections would take more of the machine than the server."""
    payload = json.dumps(body) if body else ""
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(
        f"{'POST' if body else 'GET'} /api/v1/{path} HTTP/1.0\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
        f"Authorization: Bearer {server.key}\r\nContent-Length: {len(payload)}\r\n\r\n{payload}".encode()
    )
    head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    if head.split()[1] == b"503":  # the wait counts in the turn's time
        await asyncio.sleep(1)
        return await call(server, path, body)
    assert head.split()[1] == b"200", answer
    return json.loads(answer)


async def ordinary_turn(server):
    start = time.perf_counter()
    await call(server, "messages", {"text": "where is #5001", "customer_id": "mia"})
    return time.perf_counter() - start


async def is_read_by_the_model(server, word, after=0):
    await asyncio.sleep(after)
    answer = await call(server, "messages", {"text": f"and the {word} one", "wait": True})
    while answer["state"] == "working":
        await asyncio.sleep(1)
        answer = await call(server, f"conversations/{answer['conversation_id']}")
    return answer["intent"] == "stock"


async def beside_a_slow_model(server):
    """Ordinary turns are sent on a fixed schedule, whatever their answers take, until the last shopper has one."""
    await asyncio.gather(ordinary_turn(server), is_read_by_the_model(server, "first"))
    words = map("".join, itertools.islice(itertools.product("bcdfgh", repeat=4), WAITING_SHOPPERS))
    start, turns = time.perf_counter(), []
    shoppers = asyncio.gather(*(is_read_by_the_model(server, word, n / 100) for n, word in enumerate(words)))
    while not shoppers.done():
        turns.append(asyncio.create_task(ordinary_turn(server)))
        await asyncio.sleep(TURN_EVERY)
    took, times = time.perf_counter() - start, await asyncio.gather(*turns)
    cuts = statistics.quantiles(times, n=100)
    print(f"{sum(shoppers.result())} of {WAITING_SHOPPERS} shoppers read by a {MODEL_SECONDS} s model in {took:.1f} s")
    print(f"{len(times)} ordinary turns meanwhile: median {cuts[49] * 1000:.0f} ms, p99 {cuts[98] * 1000:.0f} ms")


def main():
    with Server() as server:
        print(server.python(LOCAL_TIERS))
        print(server.python(PUBLISH))
    with serving(completion('{"intent": "stock"}') | {"delay": MODEL_SECONDS}) as model:
        settings = {"SHOPCLERK_MODEL": "slow", "OPENAI_BASE_URL": model.url, "SHOPCLERK_TIERS": "pattern,model"}
        with Server(**settings) as server:
            asyncio.run(beside_a_slow_model(server.load(own=[shop.order("#5001")]).start()))


if __name__ == "__main__":
    main()
