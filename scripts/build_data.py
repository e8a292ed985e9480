"""Rebuild the files under data/ that come from packages. data/README.md says what it needs."""

import argparse
import tempfile
from collections.abc import Iterable
from pathlib import Path

from dictionary import screen, word_sizes
from sources import Sources, fetch
from texts import clean_texts

DATA = Path(__file__).resolve().parent.parent / "data"


def build(sources: Sources) -> dict[str, str]:
    """The content of each built file, by its path under data/."""
    screened = screen(sources)
    words = sorted(word_sizes(sources).items())
    return {
        "dictionary/words.tsv": _lines(f"{w}\t{size}" for w, size in words if w not in screened),
        "dictionary/screen.txt": _lines(sorted(screened)),
        **{f"texts/{name}.txt": text for name, text in clean_texts(sources).items()},
        **{path: file.read_text(encoding="utf-8") for path, file in _licences(sources).items()},
    }


def _licences(sources: Sources) -> dict[str, Path]:
    wheel_info = sources.better_profanity / "better_profanity-0.7.0.dist-info"
    return {
        "dictionary/licences/scowl.txt": sources.scowl / "doc/scowl/copyright",
        "dictionary/licences/cuss.txt": sources.cuss / "license",
        "dictionary/licences/better-profanity.txt": wheel_info / "LICENSE",
        "texts/licences/shakespeare.txt": sources.shakespeare / "COPYING.txt",
        "texts/licences/nltk-gutenberg.xml": sources.nltk_data / "corpora/gutenberg.xml",
        "texts/licences/nltk-inaugural.xml": sources.nltk_data / "corpora/inaugural.xml",
    }


def _lines(lines: Iterable[str]) -> str:
    return "".join(f"{line}\n" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cache", type=Path, help="keep the downloads here for the next run")
    cache: Path | None = parser.parse_args().cache
    with tempfile.TemporaryDirectory() as scratch:
        files = build(fetch((cache or Path(scratch)).resolve()))
    for path, content in files.items():
        (DATA / path).parent.mkdir(parents=True, exist_ok=True)
        (DATA / path).write_bytes(content.encode("utf-8"))
        print(f"data/{path}")


if __name__ == "__main__":
    main()
