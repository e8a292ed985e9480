import pytest

from webapp.core.errors import TryLater
from webapp.settings import Settings
from webapp.web.limits import ConcurrencyLimit, RateLimit

QUOTA = 10**9


def test_past_the_concurrency_limit_people_are_sent_away():
    limit = ConcurrencyLimit(1, 0, "uploads")
    with limit.turn(), pytest.raises(TryLater, match="busy"), limit.turn():
        pass
    with limit.turn():
        pass


def test_a_class_stays_under_the_upload_rate_and_a_flood_does_not():
    now = [0]
    rate = RateLimit(Settings().uploads_per_minute, "uploads a minute", lambda: now[0])
    for _ in range(40 * 3):
        rate.count("school")
    with pytest.raises(TryLater, match="120 uploads a minute"):
        rate.count("school")
    rate.count("another school")
    now[0] = 60
    rate.count("school")
