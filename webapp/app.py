"""The app factory."""

import gc
import threading

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp import services
from webapp.logs import log_to_standard_output
from webapp.resources import ROOT
from webapp.settings import Settings
from webapp.views.classroom import (
    board,
    classes,
    coding,
    fair_play,
    joining,
    markbook,
    phone,
    remote,
    seats,
)
from webapp.views.classroom.lessons import choosing, editing, giving, preview
from webapp.views.code import check, lab, mark_all, sandbox
from webapp.views.ladders import (
    compare,
    explore,
    game,
    meanings,
    pairs,
    search,
    solver,
    tiles,
    worksheets,
)
from webapp.views.library import backups, correcting, items, key, students
from webapp.views.library.uploading import MOST_FILES
from webapp.views.site import health, home, reach, sharing, teacher, unmasking
from webapp.views.writer import chat, explanations, passages, scoring, voice
from webapp.web import (
    assets,
    bodies,
    delivery,
    errors,
    guards,
    limits,
    long_pages,
    roles,
    templating,
    visitor,
)

PAGES = [
    *(home, sharing, reach, teacher, unmasking),
    *(solver, pairs, explore, search, compare, game, worksheets, meanings, tiles),
    *(passages, explanations, chat, scoring, voice),
    *(lab, sandbox, mark_all, check),
    *(board, joining, phone, coding, remote, fair_play),
    *(classes, seats, markbook),
    *(choosing, editing, giving, preview),
    *(items, correcting, key, students, backups),
]


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI app. With no settings, they come from the environment, and it warms itself up."""
    if settings is None:
        return create_warming_app(Settings.from_environment())
    app = Flask(__name__, template_folder=ROOT / "templates", static_folder=ROOT / "static")
    app.jinja_environment = templating.Templates
    app.config.update(
        MAX_FORM_PARTS=MOST_FILES + 10,
        # Static addresses carry a checksum, so a phone fetches each file once.
        SEND_FILE_MAX_AGE_DEFAULT=365 * 24 * 3600,
    )
    health.install(app)
    services.install(app, settings)
    limits.install(app, settings)
    for concern in (
        visitor,
        bodies,
        guards,
        roles,
        assets,
        delivery,
        errors,
        templating,
        long_pages,
    ):
        concern.install(app)
    for module in PAGES:
        app.register_blueprint(module.blueprint)
    if settings.behind_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_host=1, x_prefix=1)  # type: ignore[method-assign]
    return app


def create_warming_app(settings: Settings) -> Flask:
    """The app, answering at once while a thread gets it ready for a class."""
    app = create_app(settings)
    log_to_standard_output(app.logger)
    # A page makes thousands of objects and next to no cycles, so looking for them can wait.
    gc.set_threshold(20_000)
    threading.Thread(target=_warm_up, args=[app], daemon=True).start()
    return app


def _warm_up(app: Flask) -> None:
    """Compile the templates and build the bundled indexes."""
    for name in app.jinja_env.list_templates():
        app.jinja_env.get_template(name)
    with app.app_context():
        services.services().library.build_bundled()
    # What is loaded now stays for good, so the garbage collector need not look through it again.
    gc.freeze()
