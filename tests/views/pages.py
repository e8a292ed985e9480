"""Read replies as a person would."""

import html
import io
import re
from urllib.parse import parse_qs, urlsplit


def plain(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


def words_on(response):
    return " ".join(plain(response.text).split())


def ladders_on(response):
    lists = re.findall(r'<ol class="ladder"[^>]*>(.*?)</ol>', response.text, re.S)
    return [[plain(item) for item in re.findall(r"<li>(.*?)</li>", each)] for each in lists]


def passages_on(response):
    return [plain(p) for p in re.findall(r'<p class="passage[^>]*>(.*?)</p>', response.text, re.S)]


def link_on(response, label):
    links = re.findall(r'<a\s[^>]*?href="([^"]*)"[^>]*>(.*?)</a>', response.text, re.S)
    return next(
        html.unescape(address) for address, text in links if label in " ".join(plain(text).split())
    )


def post_file(client, content, filename="sample.txt", kind="text", headers=None, **fields):
    data = content.encode() if isinstance(content, str) else content
    route = "/texts" if kind == "text" else "/dictionaries"
    return client.post(
        route, data={"file": (io.BytesIO(data), filename), **fields}, headers=headers
    )


def id_of(response):
    assert response.status_code == 303, words_on(response)
    (item_id,), *_ = parse_qs(urlsplit(response.location).query).values()
    return item_id


def upload(client, *arguments, **options):
    return id_of(post_file(client, *arguments, **options))


def through_tabs(client, page, *labels):
    """The page that is reached by following the writer's tabs with these labels in turn."""
    for label in labels:
        address = re.search(rf'<a href="([^"]*)"[^>]*>{re.escape(label)}</a>', page.text)[1]
        page = client.get(html.unescape(address), follow_redirects=True)
    return page


def own_names(client, **request):
    shelves = client.get("/library", **request).text
    return set(re.findall(r">([^<]*)</a>\s*<small>Yours", shelves))
