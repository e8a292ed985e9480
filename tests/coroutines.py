import asyncio
from concurrent.futures import ThreadPoolExecutor


def finish(coroutine):
    """Run it in a thread, since Playwright holds this one's event loop after any browser test."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()
