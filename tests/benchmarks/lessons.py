"""A hall of phones follows three bundled lessons, polling as static/js/polling.js does."""

import asyncio
import random
import time
from contextlib import AsyncExitStack

import psutil

from tests.benchmarks.load import SETTLING_SECONDS, browser, one_worker, yardstick_ms
from tests.benchmarks.rounds import FRAGMENT, Screen, within
from tests.views.classroom.classes import code_on, hidden_fields, poll_address, rows_of
from webapp.library.lessons import bundled_lessons

ANSWERS = {"question": {"choice": "1"}, "written": {"answer": "It tries every short ladder first."}}
ANSWERING_SECONDS = 4
STUDENTS = 120
# Between them, these have every kind of step.
LESSONS = ["shortest", "understand", "lab"]


class Phone(Screen):
    async def poll(self, seconds, dice):
        await asyncio.sleep(dice.uniform(0, seconds))
        while True:
            async with self.busy:
                async with self.session.get(poll_address(self.page), headers=FRAGMENT) as got:
                    page, elsewhere = await got.text(), got.headers.get("HX-Redirect")
                if elsewhere:
                    async with self.session.get(elsewhere) as got:
                        page = await got.text()
                if page:
                    self.shown.append((time.monotonic(), page))
            await asyncio.sleep(seconds)


async def answer(phone, values, dice):
    await asyncio.sleep(dice.uniform(0, ANSWERING_SECONDS))
    await phone.ask("/class/play", hidden_fields(phone.page) | values)


def processor_seconds(server):
    first = psutil.Process(server.process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in [first, *first.children(recursive=True)])


async def give_the_steps(server, lesson, board, phones, dice):
    for number, step in enumerate(bundled_lessons()[lesson].lesson.steps, 1):
        for phone in phones:
            del phone.shown[:-1]
        await board.ask("/class/remote")
        pressed, used = time.monotonic(), processor_seconds(server)
        await board.ask("/class/step", hidden_fields(board.page) | {"do": "skip", "remote": "1"})
        seen = await asyncio.gather(*(phone.sees(f"Step {number} of") for phone in phones))
        lags = [when - pressed for when in seen]
        print(
            f"  {number}, {step.kind}: 95% within {within(lags)}, all in {max(lags):.2f} s, "
            f"with {processor_seconds(server) - used:.2f} s of the server's processor"
        )
        if step.kind in ANSWERS:
            await asyncio.gather(*(answer(phone, ANSWERS[step.kind], dice) for phone in phones))
            async with board.session.get("/class/report.csv") as reply:
                cells = [[*row.values()][number + 1] for row in rows_of(await reply.read())]
            print(f"     {sum(map(bool, cells))} of {len(phones)} answers kept")


async def give_a_lesson(server, lesson, students):
    await asyncio.sleep(SETTLING_SECONDS)
    dice = random.Random(1)
    async with AsyncExitStack() as stack:
        sessions = [await stack.enter_async_context(browser(server)) for _ in range(students + 1)]
        board, *phones = map(Phone, sessions)
        await board.ask("/lessons")
        await board.ask("/lesson/start", {"lesson": lesson})
        code = code_on(board.page)
        await asyncio.gather(*(phone.ask("/class/join") for phone in phones))
        await asyncio.gather(*(phone.ask("/class/join", {"code": code}) for phone in phones))
        async with asyncio.TaskGroup() as group:
            polls = [group.create_task(phone.poll(1, dice)) for phone in phones]
            await give_the_steps(server, lesson, board, phones, dice)
            for poll in polls:
                poll.cancel()


def run(_):
    for lesson in LESSONS:
        print(f"{STUDENTS} phones on one worker, {lesson}, yardstick {yardstick_ms():.0f} ms")
        with one_worker() as server:
            asyncio.run(give_a_lesson(server, lesson, STUDENTS))
