"""The ripple on about 12,000 words: frames a second with a slowed processor, and its data."""

import asyncio
import gzip
import shutil

from playwright.sync_api import sync_playwright

from tests.benchmarks.load import one_worker, upload

PAIR = "from=black&to=white"
FRAMES = 150
# Drag the slider from one end to the other, a move for each frame.
SCRUB = """async ([frames, isForwards]) => {
    const slider = document.querySelector("[type=range]");
    const began = performance.now();
    for (let frame = 1; frame <= frames; frame++) {
        slider.value = Math.round(slider.max * (isForwards ? frame : frames - frame) / frames);
        slider.dispatchEvent(new Event("input"));
        await new Promise(requestAnimationFrame);
    }
    return 1000 * frames / (performance.now() - began);
}"""


def five_letter_words(folder):
    text = (folder / "wordlists" / "cs106b-dictionary.txt").read_text("utf-8")
    return [word for word in text.split() if len(word) == 5]


def run(folder):
    words = five_letter_words(folder)
    with one_worker() as server:
        dictionary = asyncio.run(upload(server, "\n".join(words).encode(), "/dictionaries"))
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            for key in ("bfs", "dfs"):
                page = browser.new_page(viewport={"width": 1280, "height": 720})
                query = f"dictionary={dictionary}&{PAIR}&algorithm={key}"
                reply = page.goto(f"{server.url}/ladder/search?{query}", wait_until="networkidle")
                data = page.locator("word-ripple").get_attribute("data-ripple").encode()
                tools = page.context.new_cdp_session(page)
                tools.send("Emulation.setCPUThrottlingRate", {"rate": 4})
                forwards, back = (page.evaluate(SCRUB, [FRAMES, way]) for way in (True, False))
                print(
                    f"{key}, {len(words):,} words: {forwards:.0f} frames a second forwards and "
                    f"{back:.0f} back (goal 30). Data {len(gzip.compress(data)) / 1000:.0f} kB as "
                    f"sent (goal 150) and {len(data) / 1000:.0f} kB unpacked; the whole page "
                    f"{int(reply.headers['content-length']) / 1000:.0f} kB.",
                    flush=True,
                )
                page.close()
