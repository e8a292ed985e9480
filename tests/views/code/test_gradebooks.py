import base64
import io
import re
import zipfile

from tests.views.pages import words_on


def test_work_that_is_not_marked_is_left_out_and_named_but_a_zero_is_kept(client):
    work = {
        "ann_1_501_o.txt": "cat to dog: cat cot dot dog",
        "bo_2_502_o.txt": "cat to dog: no ladder",
        "cy_3_503_o.txt": "?",
    }
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, output in work.items():
            archive.writestr(name, output)
    page = client.post("/check", data={"file": (io.BytesIO(packed.getvalue()), "a.zip")})
    table = re.search(r'base64,([^"]+)"\s+download="marks-for-canvas.csv"', page.text)[1]
    assert base64.b64decode(table).splitlines()[2:] == [b"ann,1,,,,10", b"bo,2,,,,0"]
    assert "left out of the file for Canvas: cy" in words_on(page)
