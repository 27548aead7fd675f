"""The local tiers' time for a message, a publish with many examples, and ordinary turns beside a slow model."""

import asyncio
import itertools
import statistics
import time

import httpx2

from tests.assistant.understanding.stand_in import completion, serving
from tests.support import shop
from tests.support.server import Server

WAITING_SHOPPERS = 200
MODEL_SECONDS = 3
TURN_EVERY = 0.02

LOCAL_TIERS = """
import random, time
from assistant import release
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
from assistant import publishing
from workflows import starter
content = starter.content()
content.examples["stock"].append("a new example, so that the classifier is trained again")
count = sum(map(len, content.examples.values())) + sum(len(faq.questions) for faq in content.faqs.values())
start = time.perf_counter()
publishing.publish(content, "benchmark")
print(f"a publish with {count:,} examples: {time.perf_counter() - start:.1f} s")
"""


async def beside_a_slow_model(server):
    """Ordinary turns are sent on a fixed schedule, whatever their answers take, until the last shopper has one."""
    headers, limits = {"Authorization": f"Bearer {server.key}"}, httpx2.Limits(max_keepalive_connections=0)
    async with httpx2.AsyncClient(base_url=f"{server.url}/api/v1/", headers=headers, limits=limits, timeout=60) as http:

        async def ordinary():
            start = time.perf_counter()
            (await http.post("messages", json={"text": "where is #5001", "customer_id": "mia"})).raise_for_status()
            return time.perf_counter() - start

        async def needing_the_model(word, after=0):
            await asyncio.sleep(after)
            answer = (await http.post("messages", json={"text": f"and the {word} one", "wait": True})).json()
            while answer["state"] == "working":
                await asyncio.sleep(0.5)
                answer = (await http.get(f"conversations/{answer['conversation_id']}")).json()
            return answer["intent"] == "stock"

        await asyncio.gather(ordinary(), needing_the_model("first"))
        words = map("".join, itertools.islice(itertools.product("bcdfgh", repeat=4), WAITING_SHOPPERS))
        start, turns = time.perf_counter(), []
        shoppers = asyncio.gather(*(needing_the_model(word, n / 100) for n, word in enumerate(words)))
        while not shoppers.done():
            turns.append(asyncio.create_task(ordinary()))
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
