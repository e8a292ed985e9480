"""A teacher's own texts: from a Word file to a passage, correcting a novel, and short authors."""

import io
import statistics
import tempfile
import time
from pathlib import Path

from tests.benchmarks.scaling import novel, shuffled_novel
from tests.core.reading.samples import docx, paragraph
from tests.views.pages import id_of, passages_on, upload, words_on
from webapp.app import create_app
from webapp.library import bundled
from webapp.settings import Settings

NAMES = "Pierre\nNatásha\nPrince Andrew\nSónya\nKutúzov"


def seconds(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def first_passage(client, data, name):
    sent = {"file": (io.BytesIO(data), name), "then_write": "1"}
    assert passages_on(client.post("/texts", data=sent, follow_redirects=True))


def word_file(text, size):
    paragraphs = [paragraph(" ".join(each.split())) for each in text.split("\n\n")]
    count = len(paragraphs) * size // len(docx("".join(paragraphs)))
    while len(data := docx("".join(paragraphs[:count]))) < size:
        count += count // 50
    return data


def upload_and_edits(client, text, name):
    """The seconds for the upload, and for each edit. Each ends with the owner's next passage."""
    began = time.perf_counter()
    item = id_of(client.post("/texts", data={"file": (io.BytesIO(text.encode()), name)}))
    writer, correcting = f"/writer?text={item}&seed=1", f"/library/correct?text={item}"
    assert passages_on(client.get(writer))
    times = {"the upload": time.perf_counter() - began}

    def edit(**fields):
        assert "is saved" in client.post(correcting, data=fields, follow_redirects=True).text
        assert passages_on(client.get(writer))

    client.get(correcting)
    times["a range of lines"] = seconds(lambda: edit(do="range", first=1, last=800))
    times["then five names"] = seconds(lambda: edit(do="words", strike=NAMES))
    times["then an undo"] = seconds(lambda: edit(undo=0))
    return times


def short_authors(client, reference):
    """Four uploads of 800 words, each asked about 12 later passages of 100 words."""
    books = {name: bundled.read_text(name).split() for name in ("austen", "alice", "inaugural")}
    books = {name: words[1000:] for name, words in books.items()}
    books["tolstoy"] = novel(reference).split()[5000:]
    for name, words in books.items():
        upload(client, " ".join(words[:800]), name=name)
    for name, words in books.items():
        passages = (" ".join(words[at : at + 100]) for at in range(800, 2000, 100))
        pages = (client.get("/writer/author", query_string={"passage": p}) for p in passages)
        said = list(map(words_on, pages))
        named = sum(f"Nearest to {name}" in each for each in said)
        print(f"{name}: named {named} in 12, and unsure {sum('cannot tell' in s for s in said)}")


def run(reference):
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(Settings(is_private=True, data_dir=Path(folder)))
        client, text = app.test_client(), novel(reference)
        client.get("/writer")
        for size in (100_000, 1_000_000):
            data = word_file(text[10_000:], size)  # past Project Gutenberg's header
            times = [
                seconds(lambda d=data, k=k: first_passage(client, d, f"{k}.docx")) for k in range(5)
            ]
            print(f"A Word file of {len(data) // 1000} kB: {statistics.median(times):.2f} s")
        once = [upload_and_edits(client, text, f"{k}.txt") for k in range(5)]
        tenfold = upload_and_edits(client, shuffled_novel(reference, 10), "ten.txt")
        for step, longer in tenfold.items():
            taken = statistics.median(each[step] for each in once)
            print(f"{step}: {taken:.2f} s; tenfold {longer:.1f} s, {longer / taken:.1f}x")
        short_authors(app.test_client(), reference)
