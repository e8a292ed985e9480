"""`wordwalk serve`: find a port, start the server, and say where it is."""

import errno
import socket
import sys
import threading
import time
import webbrowser
from dataclasses import replace
from ipaddress import IPv4Address
from pathlib import Path
from urllib.parse import urlsplit

import click

from webapp.cli.network import lan_addresses
from webapp.cli.options import data_dir_option, settings_with
from webapp.core.errors import InputError

EVERYWHERE, LOOPBACK = "0.0.0.0", "127.0.0.1"


@click.command()
@click.option("--port", metavar="P", type=click.IntRange(0, 65535), default=8000, show_default=True)
@click.option("--host", metavar="IP", type=IPv4Address, help="Listen here; 0.0.0.0 is everywhere.")
@data_dir_option
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--classroom", is_flag=True, help="Let other devices on the network join.")
@click.option("--no-uploads", is_flag=True, help="Turn uploads off.")
@click.option("--reuse", is_flag=True, help="Open the app if it is running, or find a free port.")
def serve(
    port: int,
    host: IPv4Address | None,
    data_dir: Path | None,
    no_browser: bool,
    classroom: bool,
    no_uploads: bool,
    reuse: bool,
) -> None:
    """Start the app."""
    # Imported here, so that the other commands start without Flask.
    from webapp.cli import server
    from webapp.cli.instance import Instance
    from webapp.library.shelves import Library
    from webapp.storage.access import Access
    from webapp.storage.classes.classes import Classes
    from webapp.storage.reach import Reach
    from webapp.storage.sign_ins import SignIns

    settings = settings_with(data_dir)
    # Opened here first, so that a data folder that cannot be used gets one plain message.
    Library(settings)
    Classes(settings)
    sign_ins = SignIns(Access(settings.data_dir).database, settings.teacher_password)
    instance = Instance(settings.data_dir)

    def open_as_teacher(page: str) -> None:
        # A link that was not opened must not lie in a server's log, or on a projected terminal.
        if no_browser:
            click.echo("To sign in as this computer's teacher, run: wordwalk sign-in")
        elif not webbrowser.open(link := sign_in_link(page, sign_ins.new_link())):
            click.echo(f"To sign in as this computer's teacher, open {link}")

    if (running := instance.begin()) and reuse:
        instance.give_way()
        click.echo(f"Wordwalk is already running at {running}")
        open_as_teacher(running)
        return
    listening = str(host or (EVERYWHERE if classroom else LOOPBACK))
    try:
        port = _free_port(listening, port)
    except InputError:
        if not reuse:
            raise
        port = _free_port(listening, 0)
    Reach(settings.data_dir).forget()
    reachable = lan_addresses() if listening == EVERYWHERE else [listening]
    joins = [f"http://{address}:{port}" for address in reachable] if classroom else []
    has_a_way_in = classroom or settings.behind_proxy or settings.host_names
    settings = replace(
        settings,
        is_private=IPv4Address(listening).is_loopback and not has_a_way_in,
        uploads=settings.uploads and not no_uploads,
        public_url=settings.public_url or next(iter(joins), ""),
    )

    def announce() -> None:
        while not _is_answering(listening, port):
            time.sleep(0.05)
        home = f"http://{_own_address(listening)}:{port}/"
        first_page = home + "join" if classroom else home
        instance.announce(first_page)
        click.echo(f"Wordwalk is running at {home}\nYour work is kept in {settings.data_dir}")
        if classroom:
            _show_join_address(settings.public_url, joins)
        open_as_teacher(first_page)
        click.echo("Press Ctrl+C to stop.")

    threading.Thread(target=announce, daemon=True).start()
    server.run(listening, port, settings)


@click.command("sign-in")
@data_dir_option
def sign_in(data_dir: Path | None) -> None:
    """Print a link, good once, that makes a browser this computer's teacher."""
    from webapp.cli.instance import address_serving
    from webapp.storage.access import FILE_NAME, Access
    from webapp.storage.sign_ins import SignIns

    settings = settings_with(data_dir)
    folder, public = settings.data_dir, settings.public_url
    page = f"{public.rstrip('/')}/" if public else address_serving(folder)
    if not (page and (folder / FILE_NAME).is_file()):
        raise InputError(
            f"Wordwalk is not running on {folder}. Start it first, or check --data-dir. "
            "Under another server, set WORDWALK_PUBLIC_URL to its address."
        )
    click.echo(sign_in_link(page, SignIns(Access(folder).database, "").new_link()))


def sign_in_link(page: str, secret: str) -> str:
    """The link that signs a browser in and then opens the front page, or one just below it."""
    home = page.rpartition("/")[0]
    onward = "" if page.endswith("/") else f"&to={urlsplit(page).path}"
    return f"{home}/teacher/link?secret={secret}{onward}"


def _free_port(host: str, port: int) -> int:
    """`port` if nothing is using it, or for 0 any free one. Granian itself would share a port."""
    try:
        # First, so that nothing is sent to an address that is not this computer's.
        socket.create_server((host, 0)).close()
        if port and _is_answering(host, port):
            raise OSError(errno.EADDRINUSE, "in use")
        with socket.create_server((host, port)) as trial:
            return int(trial.getsockname()[1])
    except OSError as error:
        if error.errno == errno.EADDRNOTAVAIL:
            raise InputError(f"{host} is not an address of this computer. Check --host.") from error
        reason = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise InputError(
            f"Port {port} {reason}. If Wordwalk is running already, open "
            f"http://{_own_address(host)}:{port}/. "
            f"If not, try: wordwalk serve --port {port % 65535 + 1}"
        ) from error


def _own_address(host: str) -> str:
    """Where this computer finds a server that listens on `host`."""
    return LOOPBACK if host == EVERYWHERE else host


def _is_answering(host: str, port: int) -> bool:
    """Whether a server is listening on this port.

    Binding the port proves nothing: Windows and macOS let 0.0.0.0 and 127.0.0.1 share one.
    """
    with socket.socket() as probe:
        probe.settimeout(0.3)  # Windows takes two seconds to give up on a closed port
        return probe.connect_ex((_own_address(host), port)) == 0


def _show_join_address(address: str, all_addresses: list[str]) -> None:
    import segno

    if not address:
        click.echo("This computer is on no network, so nobody can join. Connect, then restart.")
        return
    click.echo(f"\nStudents join at {address}")
    segno.make_qr(address).terminal(out=sys.stdout, compact=True)
    if others := [other for other in all_addresses if other != address]:
        click.echo(f"If that does not open, try {' or '.join(others)}")
