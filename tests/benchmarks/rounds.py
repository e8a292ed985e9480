"""One class of 300 against a real server on loopback, polling as static/js/polling.js does."""

import asyncio
import random
import re
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path

from werkzeug.test import EnvironBuilder

from tests.benchmarks.load import SETTLING_SECONDS, browser, fresh_server, one_worker
from tests.views.classroom.classes import Teacher, code_on, hidden_fields, poll_address, rows_of
from webapp.app import create_app
from webapp.settings import Settings

STUDENTS = 300
PATIENCE_SECONDS = 30
FRAGMENT = {"HX-Request": "true"}
CHOICES = [[{"choice": "1"}], [{"choice": "2"}]]
RACE = [[{"word": word} for word in ("cord", "card", "ward", "warm")]]
WORDS = [[{"word": word}] for word in ("the", "she", "said", "little", "a", "and")]
COLD_TO_WARM = {"kind": "race", "from": "cold", "to": "warm"}
# What starts the round, what a student may send, the seconds over which they all begin, and the
# seconds between one student's moves.
ROUNDS = [
    ("a question", {"kind": "question", "ready": "best"}, CHOICES, 4, 0),
    ("the next word", {"kind": "word"}, WORDS, 4, 0),
    ("author or machine", {"kind": "author"}, CHOICES, 4, 0),
    ("a race, with a move every 4 s", COLD_TO_WARM, RACE, 4, 4),
    ("a race, with no pause between moves", COLD_TO_WARM, RACE, 4, 0),
    ("a question, all in one instant", {"kind": "question", "ready": "first"}, CHOICES, 0, 0),
]


class Screen:
    """A page that polls, with every version that it has shown and when."""

    def __init__(self, session):
        self.session, self.shown, self.busy = session, [], asyncio.Lock()

    @property
    def page(self):
        return self.shown[-1][1]

    async def ask(self, path, data=None):
        method = "GET" if data is None else "POST"
        async with (
            self.busy,
            self.session.request(method, path, data=data, headers=FRAGMENT) as got,
        ):
            assert got.status in (200, 204), await got.text()
            if got.status == 200:
                page = await got.text()
                self.shown.append((time.monotonic(), page))

    async def poll(self, seconds, dice):
        await asyncio.sleep(dice.uniform(0, seconds))
        while True:
            await self.ask(poll_address(self.page))
            await asyncio.sleep(seconds)

    async def sees(self, text):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while text not in self.page:
                await asyncio.sleep(0.25)
        return next(when for when, page in self.shown if text in page)


def within(seconds):
    return f"{sorted(seconds)[int(0.95 * len(seconds))]:.2f} s"


async def lags(board, phones, path, data, text):
    """The time from the teacher's press until each phone shows it."""
    for phone in phones:
        del phone.shown[:-1]
    pressed = time.monotonic()
    await board.ask(path, data)
    return [when - pressed for when in await asyncio.gather(*(each.sees(text) for each in phones))]


async def play(board, phones, number, dice):
    label, setting, answers, spread, pause = ROUNDS[number - 1]
    started = await lags(board, phones, "/class", setting, f"Round {number}")
    board.shown[:-1], began = [], time.monotonic()

    async def answer(phone):
        await asyncio.sleep(dice.uniform(0, spread))
        for move, values in enumerate(dice.choice(answers)):
            await asyncio.sleep(pause if move else 0)
            sent = time.monotonic()
            await phone.ask("/class/play", hidden_fields(phone.page) | values)
        return sent

    sent = sorted(await asyncio.gather(*map(answer, phones)))
    answered = time.monotonic() - began
    await board.sees(f"{len(phones)} of {len(phones)}")
    counts = [(when, int(re.search(r"<strong>(\d+) of", page)[1])) for when, page in board.shown]
    behind = [
        next(when for when, count in counts if count > rank) - at for rank, at in enumerate(sent)
    ]
    revealed = await lags(board, phones, "/class/reveal", {"round": number}, "phone revealed")
    async with board.session.get("/class/results.csv") as reply:
        rows = [row for row in rows_of(await reply.read()) if row["round"] == str(number)]
    kept = sum(row["result"] != "not finished" for row in rows)
    print(
        f"  {label}: {kept} of {len(phones)} kept, all in {answered:.1f} s; 95% within: start "
        f"{within(started)}, board {within(behind)}, reveal {within(revealed)}",
        flush=True,
    )


async def hold_a_class(server, students):
    await asyncio.sleep(SETTLING_SECONDS)
    dice = random.Random(1)
    async with AsyncExitStack() as stack:
        sessions = [await stack.enter_async_context(browser(server)) for _ in range(students + 1)]
        board, *phones = map(Screen, sessions)
        await board.ask("/class")
        await board.ask("/class", {})
        code, began = code_on(board.page), time.monotonic()
        await asyncio.gather(*(phone.ask("/class/join") for phone in phones))
        await asyncio.gather(*(phone.ask("/class/join", {"code": code}) for phone in phones))
        print(f"  all joined at once in {time.monotonic() - began:.1f} s")
        async with asyncio.TaskGroup() as group:
            polls = [group.create_task(phone.poll(1, dice)) for phone in phones]
            polls.append(group.create_task(board.poll(0.5, dice)))
            for number in range(1, len(ROUNDS) + 1):
                await play(board, phones, number, dice)
            for poll in polls:
                poll.cancel()


def poll_cost(polls=3000):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        app = create_app(Settings(is_private=True, data_dir=Path(folder)))
        (student,) = Teacher(app).students(1)
        cookie = {
            "Cookie": f"wordwalk_browser={student.client.get_cookie('wordwalk_browser').value}"
        }
        environ = EnvironBuilder(poll_address(student.page().text), headers=cookie).get_environ()
        statuses, began = set(), time.process_time()
        for _ in range(polls):
            list(app(dict(environ), lambda status, _: statuses.add(status)))
        milliseconds = (time.process_time() - began) / polls * 1000
        print(f"A poll with no news ({', '.join(statuses)}): {milliseconds:.2f} ms of processor")


def run(_):
    poll_cost()
    for label, start in [("two workers", fresh_server), ("one worker", one_worker)]:
        print(f"{STUDENTS} students, {label}", flush=True)
        with start() as server:
            asyncio.run(hold_a_class(server, STUDENTS))
