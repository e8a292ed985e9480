import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from http.cookiejar import CookieJar
from pathlib import Path
from types import SimpleNamespace
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import psutil
import pytest

from tests.browser.webdrivers import eventually
from tests.commands import WORDWALK, serving, wordwalk
from webapp.cli import network

DOCS = Path(__file__).parents[2] / "docs"


def visitor():
    return build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))


def fetch(browser, url, headers=None, **form):
    request = Request(url, urlencode(form).encode() if form else None, headers or {})
    try:
        reply = browser.open(request, timeout=60)
    except HTTPError as refusal:
        reply = refusal
    with reply:
        return SimpleNamespace(status=reply.status, url=reply.url, text=reply.read().decode())


@pytest.mark.slow
def test_an_upload_outlives_a_killed_server(tmp_path):
    teacher = visitor()
    with serving(tmp_path) as server:
        text = fetch(teacher, f"{server.url}/texts", pasted="owls read at night").url.split("=")[1]
    eventually(lambda: is_free(server.port))
    with serving(tmp_path, "--no-uploads") as server:
        assert "owls read" in fetch(teacher, f"{server.url}/writer?text={text}").text
        assert fetch(teacher, f"{server.url}/library/download?text={text}").status == 200
        assert fetch(teacher, f"{server.url}/texts", pasted="more").status == 403


def test_a_port_in_use_is_explained(server, tmp_path):
    done = wordwalk("serve", "--port", server.port, "--data-dir", tmp_path, "--no-browser")
    assert done.returncode == 2 and f"Port {server.port} is in use" in done.stderr


@pytest.mark.slow
def test_of_two_starts_at_once_one_is_told_that_the_port_is_in_use(tmp_path):
    command = [
        *WORDWALK,
        "serve",
        "--no-browser",
        "--port",
        str(free_port()),
        "--data-dir",
        tmp_path,
    ]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, **streams) as one, subprocess.Popen(command, **streams) as other:
        said = sorted(each.stdout.readline() for each in (one, other))
        one.kill()
        other.kill()
    assert "is in use" in said[0] and said[1].startswith("Wordwalk is running")


def test_classroom_mode_shows_where_to_join(tmp_path):
    addresses = network.lan_addresses()
    if not addresses:
        pytest.skip("this computer has no network address")
    with serving(tmp_path, "--classroom") as server:
        join = f"http://{addresses[0]}:{server.port}"
        assert f"Students join at {join}" in server.banner and "▀" in server.banner
        assert f"{join}/ladder" in fetch(visitor(), f"{server.url}/share?to=/ladder").text


def is_free(port):
    socket.create_server(("127.0.0.1", port)).close()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="these are POSIX signals")
@pytest.mark.parametrize(
    ("name", "whole_group", "status"),
    [("SIGINT", True, 0), ("SIGHUP", True, -1), ("SIGHUP", False, -1), ("SIGTERM", False, 0)],
    ids=["Ctrl+C", "terminal closed", "hang-up", "terminate"],
)
def test_stopping_ends_every_worker_quietly(tmp_path, capfd, name, whole_group, status):
    with serving(tmp_path, start_new_session=True) as server:
        family = psutil.Process(server.process.pid).children(recursive=True)
        with closing(HTTPConnection("127.0.0.1", server.port)) as idle_browser:
            idle_browser.request("GET", "/static/icon.svg")
            idle_browser.getresponse().read()
            eventually(lambda: has_listeners(server, min(2, os.cpu_count())))
            (os.killpg if whole_group else os.kill)(server.process.pid, getattr(signal, name))
            assert server.process.wait(20) == status
        assert server.process.stdout.read() == ""
    eventually(lambda: is_free(server.port))
    eventually(lambda: have_ended(family))
    assert capfd.readouterr().err == ""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="this stops with a POSIX signal")
def test_the_log_is_on_standard_output_and_has_no_secret(tmp_path, capfd):
    teacher = visitor()
    with serving(tmp_path, WORDWALK_TEACHER_PASSWORD="owls-at-night") as server:
        for password in ("owls-at-nigt", "owls-at-night"):
            fetch(teacher, f"{server.url}/teacher", password=password)
        fetch(teacher, f"{server.url}/texts", pasted="owls read")
        key = re.search(r'library-key">([^<]+)', fetch(teacher, f"{server.url}/library/key").text)[
            1
        ]
        assert fetch(teacher, f"{server.url}/library/key", key=key).status == 200
        server.process.terminate()
        log = server.process.stdout.read()
    assert re.fullmatch(r"[\d :,-]+ WARNING A wrong teachers' password was tried.\n", log)
    assert "owls" not in server.banner and capfd.readouterr().err == ""


def test_a_second_start_can_reuse_the_first(server):
    done = wordwalk("serve", "--reuse", "--no-browser", "--port", 0, "--data-dir", server.data_dir)
    assert done.returncode == 0
    assert done.stdout.startswith(f"Wordwalk is already running at {server.url}/\n")


@pytest.mark.slow
def test_reuse_finds_a_free_port_and_trusts_nothing_from_a_killed_server(server, tmp_path):
    (tmp_path / "address.stamp").write_text(server.url)
    (tmp_path / "reached.stamp").touch()
    with serving(tmp_path, "--reuse", "--port", str(server.port)) as second:
        assert second.port != server.port
        assert "false" in fetch(visitor(), f"{second.url}/join/reached").text


def test_a_host_must_be_an_ip_address(tmp_path):
    done = wordwalk("serve", "--host", "wifi", "--port", 0, "--data-dir", tmp_path)
    assert done.returncode == 2 and "--host" in done.stderr


def has_listeners(server, count):
    children = psutil.Process(server.process.pid).children()
    listening = [c for c in children if any(n.status == "LISTEN" for n in c.net_connections())]
    assert len(listening) == count
    return listening


def have_ended(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            assert process.status() == psutil.STATUS_ZOMBIE


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only there has each worker its own socket")
def test_the_settings_of_the_second_process_and_a_worker_that_dies(tmp_path):
    released = {"WORDWALK_SECOND_PROCESS": "off", "WORDWALK_CONNECTIONS_ALONE": "5"}
    with serving(tmp_path, **released) as server:
        assert fetch(visitor(), f"{server.url}/ladder").status == 200
        (worker,) = has_listeners(server, 1)
        worker.kill()
        eventually(lambda: have_ended([worker]))
        eventually(lambda: has_listeners(server, 1))
        assert fetch(visitor(), f"{server.url}/ladder").status == 200


def test_a_data_folder_that_cannot_be_used_gets_one_message(tmp_path):
    (tmp_path / "file").touch()
    done = wordwalk("serve", "--port", 0, "--data-dir", tmp_path / "file", "--no-browser")
    assert done.returncode == 2 and "another data folder" in done.stderr and not done.stdout


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    limits = {"WORDWALK_SECOND_PROCESS": "off", "WORDWALK_FILE_MB": "5"}
    with serving(tmp_path_factory.mktemp("data"), **limits) as served:
        yield served


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def listening(port, command, **environment):
    with subprocess.Popen(command, env=os.environ | environment) as process:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield
        finally:
            process.terminate()


@pytest.fixture(params=["wordwalk", "gunicorn"])
def school(tmp_path, request):
    """A server behind nginx, set up with the very lines that the manual gives."""
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    if not nginx or sys.platform == "win32":
        (pytest.fail if os.environ.get("CI") else pytest.skip)("install nginx to run this test")
    manual, inner, outer = (
        (DOCS / "technician/server.md").read_text("utf-8"),
        free_port(),
        free_port(),
    )
    manual = manual.replace("8000", str(inner))
    location = re.search(r"```nginx\n(.*?)```", manual, re.S)[1]
    scratch = "".join(
        f"{kind}_temp_path {tmp_path / kind};"
        for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} "
        f"http {{ access_log off; {scratch} server {{ listen 127.0.0.1:{outer}; {location} }} }}"
    )
    school_section = manual.partition("## Behind a reverse proxy")[2]
    arguments = re.search(rf"^{request.param} (.*)$", school_section, re.M)[1].replace('"', "")
    program = WORDWALK if request.param == "wordwalk" else [sys.executable, "-m", "gunicorn"]
    with (
        listening(
            inner,
            [*program, *arguments.split()],
            WORDWALK_DATA_DIR=str(tmp_path / "data"),
            WORDWALK_BEHIND_PROXY="on",
            WORDWALK_ALLOWED_HOSTS="school.example",
        ),
        listening(outer, [nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]),
    ):
        yield f"http://127.0.0.1:{outer}"


@pytest.mark.slow
def test_several_workers_behind_a_proxy_with_a_prefix(school):
    teacher, base = visitor(), f"{school}/wordwalk"
    item = fetch(teacher, f"{base}/texts", {"Origin": school}, pasted="owls read " * 150_000)
    text = item.url.removeprefix(f"{base}/library/item?text=")
    assert f"{base}/writer?text={text}" in item.text

    address = f"{base}/writer?text={text}&n=2&words=9&seed=1"
    (page,) = {fetch(visitor(), address).text for _ in range(24)}
    links = re.findall(r'(?:href|src|action)="([^"#]+)"', page)
    assert len(links) > 20 and all(link.startswith("/wordwalk/") for link in links)
    assert fetch(teacher, school + next(link for link in links if ".css" in link)).status == 200
    assert fetch(teacher, f"{base}/writer?n=2").url.startswith(f"{base}/writer?")
    joining = fetch(teacher, f"{base}/join", {"Host": "school.example"})
    assert "http://school.example/wordwalk/" in joining.text

    fetch(teacher, f"{base}/library/delete?text={text}", {"Origin": school}, sure="yes")
    assert {fetch(visitor(), address).status for _ in range(24)} == {410}
