import itertools

import pytest


@pytest.mark.parametrize(
    "address", ["/writer?words=5000&temperature=2&seed=1", "/ladder/search?from=work&to=play"]
)
def test_work_stops_when_its_browser_has_gone(client, address):
    checks = itertools.count()
    gone_after_a_while = {"waitress.client_disconnected": lambda: next(checks) >= 20}
    assert client.get(address, environ_overrides=gone_after_a_while).status_code == 499
    assert next(checks) == 21
