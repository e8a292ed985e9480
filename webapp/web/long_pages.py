"""Pages that can take a second or more go one at a time, so that they hold up no quick page.

Python shares its time equally among threads. Beside ten long searches a quick page would wait for
all ten at every query, and beside one it hardly waits at all. Each kind of page has a queue of its
own, so that students' comparisons never hold up the teacher's worksheet.
"""

import sys
import threading
from contextlib import ExitStack

from flask import Flask, g, request

from webapp.web.form import Form
from webapp.web.limits import limits

MOST_QUICK_WORDS, MOST_QUICK_PUZZLES = 1000, 12
# A quick page waits this long for a long one after each of its queries. Python's own is 5 ms.
SECONDS_BEFORE_SWITCHING, USUAL_SECONDS = 0.0001, sys.getswitchinterval()
_busy_threads: set[int] = set()


def install(app: Flask) -> None:
    app.before_request(_wait_for_turn)
    app.teardown_request(lambda _: g.pop("turn", ExitStack()).close())


def _wait_for_turn() -> None:
    if _may_be_long(Form()):
        g.turn = ExitStack()
        g.turn.enter_context(limits().long_pages[request.blueprint].turn())
        g.turn.callback(_stop_giving_way)
        _busy_threads.add(threading.get_ident())
        sys.setswitchinterval(SECONDS_BEFORE_SWITCHING)


def _stop_giving_way() -> None:
    _busy_threads.discard(threading.get_ident())
    if not _busy_threads:
        sys.setswitchinterval(USUAL_SECONDS)


def _may_be_long(form: Form) -> bool:
    if request.blueprint == "ladder_compare":
        return form.was_sent("pairs", "count", "seed", "length", "add_remove")
    if request.blueprint == "ladder_explore":
        return form.was_sent("length") or "dictionary" in form.in_use
    if request.blueprint == "ladder_pairs":
        return request.method == "POST" or form.was_sent("pairs")
    if request.blueprint == "ladder_sheets":
        return request.method == "POST" or form.nearest("count", 0, 100) > MOST_QUICK_PUZZLES
    return form.nearest("words", 0, 10**6) * form.nearest("passages", 1, 100) > MOST_QUICK_WORDS
