"""The app factory."""

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from webapp import views
from webapp.resources import ROOT
from webapp.settings import MB, Settings


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI app. With no settings, they come from the environment."""
    settings = settings or Settings.from_environment()
    app = Flask(__name__, template_folder=ROOT / "templates", static_folder=ROOT / "static")
    app.config.update(
        # The spare megabyte is for the form around the file.
        MAX_CONTENT_LENGTH=(settings.file_mb + 1) * MB,
        MAX_FORM_MEMORY_SIZE=(settings.file_mb + 1) * MB,
        MAX_FORM_PARTS=views.MOST_FILES + 10,
        # Static addresses carry a checksum, so a phone fetches each file once.
        SEND_FILE_MAX_AGE_DEFAULT=365 * 24 * 3600,
    )
    views.register(app, settings)
    if settings.behind_proxy:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_host=1, x_prefix=1)  # type: ignore[method-assign]
    return app
