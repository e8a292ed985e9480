import io
import zipfile

import pytest

from tests.views.pages import link_on


@pytest.mark.parametrize(("dictionary", "maker"), [("spanish", "Bosio"), ("french", "Olivier")])
@pytest.mark.parametrize("page", ["/library/item", "/morphs"])
def test_a_download_under_the_mpl_carries_its_notice(client, page, dictionary, maker):
    address = link_on(client.get(f"{page}?dictionary={dictionary}"), "Download")
    archive = zipfile.ZipFile(io.BytesIO(client.get(address).data))
    notice = archive.read("NOTICE.txt").decode()
    assert maker in notice and "Mozilla Public License" in notice
    assert archive.read("licences/mpl-2.0.txt").startswith(b"Mozilla Public License Version 2.0")
    bare = client.get(address.replace("zip=1", ""))
    assert bare.data == archive.read(archive.namelist()[0])
    assert "Mozilla Public License" in client.get(bare.headers["Link"][1:].partition(">")[0]).text


@pytest.mark.parametrize("page", ["/library/item", "/morphs"])
def test_the_english_words_go_out_with_scowls_notice(client, page):
    address = link_on(client.get(f"{page}?dictionary=english"), "Download")
    archive = zipfile.ZipFile(io.BytesIO(client.get(address).data))
    assert b"Kevin Atkinson" in archive.read("NOTICE.txt")
    assert b"Permission to use, copy" in archive.read("licences/scowl.txt")
    assert client.get(address.replace("zip=1", "")).data == archive.read(archive.namelist()[0])
