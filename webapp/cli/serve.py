"""`wordwalk serve`: the app under waitress."""

import errno
import logging
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import click

from webapp.core.errors import InputError
from webapp.network import lan_addresses
from webapp.settings import MB, Settings

PAGE_THREADS = 8
# Windows can watch only 512 sockets at once.
CONNECTIONS = 500 if sys.platform == "win32" else 4000

data_dir_option = click.option(
    "--data-dir", metavar="D", type=click.Path(path_type=Path), help="The folder for uploads."
)


def settings_with(data_dir: Path | None) -> Settings:
    settings = Settings.from_environment()
    return replace(settings, data_dir=data_dir) if data_dir else settings


@click.command()
@click.option("--port", metavar="P", type=click.IntRange(0, 65535), default=8000, show_default=True)
@data_dir_option
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option("--classroom", is_flag=True, help="Let other devices on the network join.")
@click.option("--no-uploads", is_flag=True, help="Turn uploads off.")
def serve(
    port: int, data_dir: Path | None, no_browser: bool, classroom: bool, no_uploads: bool
) -> None:
    """Start the app."""
    # Imported here, so that the other commands start without Flask.
    from waitress.server import create_server

    from webapp.app import create_app

    settings = settings_with(data_dir)
    listener = _listen("0.0.0.0" if classroom else "127.0.0.1", port)
    port = listener.getsockname()[1]
    joins = [f"http://{address}:{port}" for address in lan_addresses()] if classroom else []
    settings = replace(
        settings,
        uploads=settings.uploads and not no_uploads,
        public_url=settings.public_url or next(iter(joins), ""),
    )
    # A busy moment is normal in a class, and no cause for a warning in the teacher's terminal.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # Short turns let quick pages slip past a thread that is building an index.
    sys.setswitchinterval(0.001)
    server = create_server(
        create_app(settings),
        sockets=[listener],
        # Uploads that wait their turn hold a thread each, and pages must still find one.
        threads=PAGE_THREADS + settings.converters + settings.waiting_uploads,
        connection_limit=_connections_possible(),
        asyncore_use_poll=True,
        channel_timeout=60,
        # Above the app's own limit, so that the refusal is ours and says why.
        max_request_body_size=max(1000, 4 * settings.file_mb) * MB,
        clear_untrusted_proxy_headers=not settings.behind_proxy,
    )
    home = f"http://127.0.0.1:{port}/"
    click.echo(f"Wordwalk is running at {home}\nUploads are kept in {settings.data_dir}")
    if classroom:
        _show_join_address(settings.public_url, joins)
    click.echo("Press Ctrl+C to stop.")
    if not no_browser:
        page = home + "join" if classroom else home
        threading.Thread(target=webbrowser.open, args=[page], daemon=True).start()
    server.run()


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), backlog=1024)
    except OSError as error:
        reason = "is in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
        raise InputError(
            f"Port {port} {reason}. If Wordwalk is running already, open "
            f"http://127.0.0.1:{port}/. If not, try: wordwalk serve --port {port % 65535 + 1}"
        ) from error


def _connections_possible() -> int:
    """Each connection is an open file, and macOS allows only 256 of those unless asked."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * CONNECTIONS if hard == resource.RLIM_INFINITY else min(2 * CONNECTIONS, hard)
    if 0 <= soft < wanted:
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
    soft, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return CONNECTIONS if soft < 0 else min(CONNECTIONS, soft // 2)


def _show_join_address(address: str, all_addresses: list[str]) -> None:
    import segno

    if not address:
        click.echo("This computer is on no network, so nobody can join. Connect, then restart.")
        return
    click.echo(f"\nStudents join at {address}")
    segno.make_qr(address).terminal(out=sys.stdout, compact=True)
    if others := [other for other in all_addresses if other != address]:
        click.echo(f"If that does not open, try {' or '.join(others)}")
