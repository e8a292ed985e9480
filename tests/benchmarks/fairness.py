"""What a few stalled or greedy phones cost everyone else, on one worker on loopback."""

import asyncio
import random
import socket
import statistics
import time
from contextlib import ExitStack

from tests.benchmarks.lesson_mix import any_click, games
from tests.benchmarks.limits import megabytes_held
from tests.benchmarks.load import SETTLING_SECONDS, browser, click, one_worker

CLICKS, MOST_SECONDS = 100, 15
STALLS, RELOADING = 400, 10
SECONDS_TO_RELOAD = 0.2  # after the page has come
HEAVY_PAGES = {
    "comparison": "/ladder/compare?count=100&length=5&add_remove=1&seed={}",
    "worksheet": "/ladder/worksheet?count=30&length=5&difficulty=hard&seed={}",
    "passage": "/writer?text=austen&n=50&words=10000&marks=1&line_breaks=1&temperature=9&seed={}",
    "ten passages": "/writer?text=austen&n=2&words=10000&passages=10&seed={}",
    "map": "/writer/map?text=austen&n=50&search=the&page={}",
    "phrase": "/writer/phrases?text=austen&phrase=the&page={}",
    "graph": "/ladder/graph?word=care&seed={}",
}


async def ordinary_clicks(server):
    """One student's times for the same clicks of a lesson. A failure counts as endless."""
    dice, times, end = random.Random(1), [], time.monotonic() + MOST_SECONDS
    async with browser(server) as session:
        while len(times) < CLICKS and time.monotonic() < end:
            times.append(await click(session, any_click(dice)) or float("inf"))
            await asyncio.sleep(0.02)
    return times


def compared(alone, times):
    median, before = statistics.median(times), statistics.median(alone)
    p95, p95_before = (sorted(each)[int(0.95 * len(each))] for each in (times, alone))
    return (
        f"median {before:.1f} to {median:.1f} ms ({median / before:.1f}×), "
        f"95% within {p95_before:.0f} to {p95:.0f} ms ({p95 / p95_before:.1f}×)"
    )


def settle(server):
    games()
    time.sleep(SETTLING_SECONDS)
    asyncio.run(ordinary_clicks(server))


def stalls(_):
    half_sent = (
        b"POST /texts HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100000\r\n"
        b"Content-Type: application/x-www-form-urlencoded\r\n\r\npasted=" + b"a" * 1000
    )
    with one_worker() as server, ExitStack() as stack:
        settle(server)
        alone, before = asyncio.run(ordinary_clicks(server)), megabytes_held(server)
        began, phones = time.monotonic(), []
        for _ in range(STALLS):
            phones.append(socket.create_connection(("127.0.0.1", server.port), timeout=60))
            stack.enter_context(phones[-1]).sendall(half_sent)
        times, more = asyncio.run(ordinary_clicks(server)), megabytes_held(server) - before
        print(f"Beside {STALLS} stalled posts: {compared(alone, times)}; {more} MB more")
        told = sum(phone.recv(12).endswith(b"408") for phone in phones)
        print(f"{told} were told so, the last after {time.monotonic() - began:.0f} s")


async def beside_reloading(server, address):
    """The times of the ordinary clicks, and of the heavy pages, each of which has a new seed."""
    heavy, done = [], asyncio.Event()

    async def reload(student):
        async with browser(server) as session:
            for number in range(student, 1000, RELOADING):
                await asyncio.sleep(SECONDS_TO_RELOAD)
                if done.is_set():
                    break
                heavy.append(await click(session, address.format(number + 1), b"</main>"))

    async def others():
        await asyncio.sleep(1)
        times = await ordinary_clicks(server)
        done.set()
        return times

    times, *_ = await asyncio.gather(others(), *map(reload, range(RELOADING)))
    return times, heavy


def reloading(_):
    with one_worker() as server:
        settle(server)
        for name, address in HEAVY_PAGES.items():
            alone = asyncio.run(ordinary_clicks(server))
            times, heavy = asyncio.run(beside_reloading(server, address))
            slowest = max(filter(None, heavy), default=float("inf")) / 1000
            print(
                f"{name}: {compared(alone, times)}; of {len(heavy)} heavy pages "
                f"{heavy.count(None)} failed, and the slowest took {slowest:.1f} s",
                flush=True,
            )
