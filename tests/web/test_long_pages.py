"""Long pages take turns, but only with their own kind."""

import threading
from concurrent.futures import ThreadPoolExecutor

from webapp.views.ladders import compare


def test_a_long_comparison_holds_up_no_worksheet(app, monkeypatch):
    has_begun, may_end, as_usual = threading.Event(), threading.Event(), compare.compare

    def slowly(*arguments):
        has_begun.set()
        may_end.wait(120)
        return as_usual(*arguments)

    monkeypatch.setattr(compare, "compare", slowly)
    with ThreadPoolExecutor() as browsers:
        comparison = browsers.submit(app.test_client().get, "/ladder/compare?count=1&seed=1")
        assert has_begun.wait(60)
        sheet = browsers.submit(app.test_client().get, "/ladder/worksheet?count=13&seed=1")
        try:
            assert sheet.result(60).status_code == 200
        finally:
            may_end.set()
        assert comparison.result().status_code == 200
