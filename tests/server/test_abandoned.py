import itertools
import socket
import sys

import pytest


@pytest.mark.parametrize(
    "address", ["/writer?words=5000&temperature=2&seed=1", "/ladder/search?from=work&to=play"]
)
def test_work_stops_when_its_browser_has_gone(client, address):
    checks = itertools.count()
    gone_after_a_while = {"waitress.client_disconnected": lambda: next(checks) >= 20}
    assert client.get(address, environ_overrides=gone_after_a_while).status_code == 499
    assert next(checks) == 21


@pytest.mark.skipif(sys.platform == "win32", reason="gunicorn does not run on Windows")
def test_under_gunicorn_the_socket_tells(client):
    ours, browser = socket.socketpair()
    with ours, browser:
        environ = {"gunicorn.socket": ours}
        assert client.get("/ladder", environ_base=environ).status_code == 200
        browser.sendall(b"GET /next")
        assert client.get("/ladder", environ_base=environ).status_code == 200
        assert ours.recv(99) == b"GET /next"
        browser.close()
        assert client.get("/ladder", environ_base=environ).status_code == 499
