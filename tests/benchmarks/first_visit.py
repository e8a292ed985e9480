"""A first visit to each tool, with an empty cache, a slowed processor and a slow link."""

import shutil
import statistics
import time

from playwright.sync_api import sync_playwright

from tests.benchmarks.load import SETTLING_SECONDS, one_worker

# Lighthouse's slow 4G and its fourfold slowing of the processor.
LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 90_000}
WATCH_SHIFTS = """
    window.shifted = 0;
    new PerformanceObserver(list => list.getEntries().forEach(each => shifted += each.value))
        .observe({type: "layout-shift", buffered: true});
"""
FIGURES = """() => [
    performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0) / 1000,
    performance.getEntriesByType("navigation")[0].domContentLoadedEventEnd / 1000,
    shifted,
]"""


def visit(browser, address):
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.add_init_script(WATCH_SHIFTS)
    tools = page.context.new_cdp_session(page)
    tools.send("Network.enable")
    tools.send("Network.emulateNetworkConditions", LINK)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.goto(address, wait_until="networkidle")
    figures = page.evaluate(FIGURES)
    page.close()
    return figures


def run(_):
    with one_worker() as server, sync_playwright() as playwright:
        time.sleep(SETTLING_SECONDS)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for path in ("/ladder", "/writer", "/"):
            sizes, seconds, shifts = zip(
                *(visit(browser, server.url + path) for _ in range(5)), strict=True
            )
            print(
                f"{path}: {max(sizes):.0f} kB, scripts ready after "
                f"{statistics.median(seconds):.2f} s, layout shift {max(shifts):.4f}"
            )
