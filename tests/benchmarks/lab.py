"""What the lab fetches, how long its checks take, and what a class that opens it costs others."""

import asyncio
import html
import re
import shutil
import statistics
import tempfile
import threading
import time
from contextlib import contextmanager, suppress

import psutil
from playwright.sync_api import sync_playwright

from tests.benchmarks import load
from tests.browser.conftest import FLAGS
from tests.browser.test_lab import open_file
from tests.core.checking.lab.solutions import LADDER, RIGHT, SLOW_WRITER

STUDENTS = 30


def visit(page, address):
    """Open the lab, and give the bytes fetched and the seconds until it is ready."""
    network, sizes = page.context.new_cdp_session(page), []
    network.on("Network.loadingFinished", lambda reply: sizes.append(reply["encodedDataLength"]))
    network.send("Network.enable")
    began = time.perf_counter()
    page.goto(address)
    page.wait_for_selector("#loading", state="hidden")
    network.detach()
    return sum(sizes), time.perf_counter() - began


def seconds_to_check(page):
    page.evaluate("document.getElementById('outcome').replaceChildren()")
    began = time.perf_counter()
    page.click("#check")
    page.wait_for_function("() => document.querySelector('#outcome h2')")
    assert "is passed" in (said := page.inner_text("#outcome")), said
    return time.perf_counter() - began


@contextmanager
def slowed(times):
    """Let this browser's pages run for one part of the time. Its own throttle skips workers."""
    ours = psutil.Process().children(recursive=True)
    pages = [each for each in ours if "--type=renderer" in " ".join(each.cmdline())]
    is_over = threading.Event()

    def take_turns():
        while not is_over.wait(0.01):
            for act, pause in (("suspend", 0.01 * (times - 1)), ("resume", 0)):
                for page in pages:
                    with suppress(psutil.Error):
                        getattr(page, act)()
                time.sleep(pause)

    (thread := threading.Thread(target=take_turns)).start()
    try:
        yield
    finally:
        is_over.set()
        thread.join()


def on_a_slow_computer(page, site):
    page.set_default_timeout(300_000)
    for track, source in (("ladder", LADDER), ("writer", SLOW_WRITER)):
        visit(page, f"{site}/code?track={track}&stage=3")
        open_file(page, source)
        with slowed(6):
            print(f"{track} 3, slowed sixfold: passed in {seconds_to_check(page):.0f} s")


def in_a_browser(server):
    site = f"http://classroom.test:{server.port}"
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        chromium = shutil.which("chromium")
        page = playwright.chromium.launch_persistent_context(
            profile, executable_path=chromium, args=FLAGS
        ).new_page()
        page.on("dialog", lambda dialog: dialog.accept())
        for which in ("first", "second"):
            size, seconds = visit(page, f"{site}/code")
            print(f"A {which} visit: {size:,} bytes, ready in {seconds:.1f} s")
        for track, solutions in RIGHT.items():
            for stage in (1, 2, 3):
                visit(page, f"{site}/code?track={track}&stage={stage}")
                times = []
                for source in solutions.values():
                    open_file(page, source)
                    times.append(seconds_to_check(page))
                print(
                    f"{track} {stage}, {len(times)} ways: median {statistics.median(times):.2f} s, "
                    f"slowest {max(times):.2f} s (goal: 2 s)"
                )
        on_a_slow_computer(page, site)


async def open_the_lab(server):
    """Fetch the page and every file that it names, with an empty cache."""
    await asyncio.sleep(load.SETTLING_SECONDS + load.PAUSE_SECONDS)
    began = time.perf_counter()
    async with load.browser(server) as session:
        page = await (await session.get("/code")).text()
        for address in set(re.findall(r'"(/static/[^"]*)"', page)):
            async with session.get(html.unescape(address), auto_decompress=False) as reply:
                assert reply.status == 200 and await reply.read()
    return time.perf_counter() - began


async def beside_a_lesson(server):
    openings = (open_the_lab(server) for _ in range(STUDENTS))
    return await asyncio.gather(load.lesson(server, 300), *openings)


def run(_):
    load.games()
    with load.fresh_server() as server:
        time.sleep(load.SETTLING_SECONDS)
        in_a_browser(server)
    for start, label in [(load.fresh_server, "two workers"), (load.one_worker, "one worker")]:
        with start() as server:
            times, *openings = asyncio.run(beside_a_lesson(server))
        print(f"{STUDENTS} open the lab at once, {label}: the last has it in {max(openings):.1f} s")
        load.report("300 students meanwhile", times)
