"""A lecture hall against a real server on loopback. Every run is bounded in count and time."""

import asyncio
import random
import statistics
import tempfile
import time
import timeit
from contextlib import asynccontextmanager, contextmanager
from functools import partial

import aiohttp

from tests.benchmarks.lesson_mix import MIX, NEW_PAGES, any_click, games
from tests.benchmarks.scaling import english_like_words, shuffled_novel
from tests.commands import serving

PAUSE_SECONDS = 5
ROUNDS = 6
SETTLING_SECONDS = 8
GOAL_MS = 200


@contextmanager
def fresh_server(**environment):
    # An installed Wordwalk has its bytecode, so the server may keep its own.
    environment["PYTHONDONTWRITEBYTECODE"] = ""
    with tempfile.TemporaryDirectory() as folder, serving(folder, **environment) as server:
        yield server


one_worker = partial(fresh_server, WORDWALK_SECOND_PROCESS="off")


@asynccontextmanager
async def browser(server):
    """One student: a kept-alive connection of their own."""
    async with aiohttp.ClientSession(
        server.url,
        connector=aiohttp.TCPConnector(limit=1, keepalive_timeout=60),
        timeout=aiohttp.ClientTimeout(total=120),
        cookie_jar=aiohttp.CookieJar(unsafe=True),
    ) as session:
        yield session


async def click(session, address, expected=b'id="result"'):
    """The reply's time in milliseconds, or None for a failure."""
    began = time.perf_counter()
    try:
        async with session.get(address) as reply:
            answered = reply.status == 200 and expected in await reply.read()
    except (aiohttp.ClientError, TimeoutError):
        return None
    return (time.perf_counter() - began) * 1000 if answered else None


async def upload(server, data, route="/texts"):
    form = aiohttp.FormData()
    form.add_field("file", data, filename="upload.txt")
    async with browser(server) as session, session.post(route, data=form) as reply:
        assert reply.status == 200, await reply.text()
        return next(iter(reply.url.query.values()))


async def student(server, number):
    dice, times = random.Random(number), []
    first = time.monotonic() + dice.uniform(0, PAUSE_SECONDS)
    async with browser(server) as session:
        for turn in range(ROUNDS):
            await asyncio.sleep(first + turn * PAUSE_SECONDS - time.monotonic())
            times.append(await click(session, any_click(dice)))
    return times


async def lesson(server, students, data=None, route="/texts", settling=SETTLING_SECONDS):
    await asyncio.sleep(settling)

    async def teacher():
        if data is None:
            return
        await asyncio.sleep(2 * PAUSE_SECONDS)
        item = await upload(server, data, route)
        page = "/writer?text=" if route == "/texts" else "/ladder?dictionary="
        async with browser(server) as session:
            assert await click(session, page + item) is not None

    _, *times = await asyncio.gather(teacher(), *(student(server, n) for n in range(students)))
    return [each for own in times for each in own]


async def stampede(server, address, students=300):
    async def one(seed):
        async with browser(server) as session:
            return await click(session, f"{address}&seed={seed}")

    return await asyncio.gather(*map(one, range(students)))


def yardstick_ms():
    """A fixed piece of plain Python, to show how fast the machine is running just now."""
    return 1000 * min(timeit.repeat("for i in range(10**6): str(i)", number=1, repeat=3))


def report(label, times):
    """Print the figures, and say whether they meet the goal."""
    good = sorted(each for each in times if each is not None) or [float("inf")]
    failed = times.count(None)
    median, p95 = good[len(good) // 2], good[int(len(good) * 0.95)]
    print(
        f"{label}: {len(times):,} requests, {failed} failed; "
        f"median {median:.0f} ms, 95% within {p95:.0f} ms, slowest {good[-1]:.0f} ms; "
        f"yardstick {yardstick_ms():.0f} ms",
        flush=True,
    )
    return not failed and p95 <= GOAL_MS


def hold_a_lesson(students, start=fresh_server, label="", **options):
    games()
    with start() as server:
        return report(
            f"{students} students{label}", asyncio.run(lesson(server, students, **options))
        )


def lecture_hall(reference):
    novel = (reference / "texts/war-and-peace.txt").read_bytes()
    hold_a_lesson(300, label=", while a novel arrives", data=novel)
    hold_a_lesson(300, label=", from the instant that the server starts", settling=0)
    with fresh_server() as server:
        time.sleep(SETTLING_SECONDS)
        report(
            "30 at once on Compare", asyncio.run(stampede(server, "/writer/compare?text=alice", 30))
        )
    for name, content, route in [
        ("a 32 MB text", shuffled_novel(reference, 10), "/texts"),
        ("2 million words", "\n".join(english_like_words(reference, 10)), "/dictionaries"),
    ]:
        with fresh_server() as server:
            times = asyncio.run(lesson(server, 300, content.encode(), route))
        report(f"300 students, while {name} arrives", times)
    with tempfile.TemporaryDirectory() as folder:
        with serving(folder) as server:
            text = asyncio.run(upload(server, (reference / "texts/war-and-peace.txt").read_bytes()))
        # An upload is indexed as it arrives, so only a restart leaves it unindexed.
        with serving(folder) as server:
            times = asyncio.run(stampede(server, f"/writer?text={text}&n=3&words=100"))
    report("300 clicks at once on an unindexed novel", times)


def capacity(_):
    for start, label, sizes in [
        (fresh_server, ", two workers", range(1000, 3001, 200)),
        (one_worker, ", one worker", range(500, 3001, 200)),
    ]:
        for students in sizes:
            if not hold_a_lesson(students, start, label):
                break


def sixty_uploads(reference):
    """A class uploads a different book each, all at once, while another has its lesson."""
    book = (reference / "texts/alice.txt").read_bytes()

    async def timed_upload(server, number):
        await asyncio.sleep(SETTLING_SECONDS + PAUSE_SECONDS)
        began = time.perf_counter()
        item = await upload(server, book.replace(b"Alice", b"Alice%d" % number))
        return item, time.perf_counter() - began

    async def both(server):
        uploads = (timed_upload(server, number) for number in range(60))
        return await asyncio.gather(lesson(server, 300), *uploads)

    games()
    with fresh_server() as server:
        times, *uploads = asyncio.run(both(server))
    arrived = dict(uploads)
    print(f"{len(arrived)} of 60 uploads arrived, the last after {max(arrived.values()):.0f} s")
    report("300 students meanwhile", times)


def page_times(_):
    """One student alone, with a fresh pair, seed or passage each time."""

    async def clicks(server, address):
        dice = random.Random(1)
        async with browser(server) as session:
            return [await click(session, address(dice), b"</main>") for _ in range(60)]

    with fresh_server() as server:
        time.sleep(SETTLING_SECONDS)
        for name, address in ({name: f for name, (_, f) in MIX.items()} | NEW_PAGES).items():
            first, *times = asyncio.run(clicks(server, address))
            print(
                f"{name}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms, "
                f"first {first:.0f} ms"
            )
