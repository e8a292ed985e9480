"""Where the templates, the static files and the bundled data are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel carries them inside the package. A checkout keeps them beside it.
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent
