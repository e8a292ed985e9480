import re
from itertools import product

import pytest

from tests.views.pages import plain
from webapp.core.classroom.names import CODE_LETTERS, NAMES
from webapp.core.masking import DOT
from webapp.library import bundled

DISGUISED = "Shit SHIT sh*t F**K whor'd sh1t sh!t $hit a$$ shiiit fuckin sh\u00adit shit!you"
INNOCENT = """Scunthorpe assess class cockpit Hancock therapist shiitake he'll who're she'd
to-day **as** as* A* 455 1.5 J.P e.g. Dick Fanny Nancy Jew Jews Mongols retarding willy-nilly
gay lesbian queer transgender killed murder slave naked drunk sex damn hell Nazi"""


def mask_for(*codes):
    return bundled.mask(frozenset(codes))


@pytest.mark.parametrize("code", ["en", "es", "fr", "it", "zh", "und", ""])
def test_a_thin_disguise_is_masked_in_any_language(code):
    for word in DISGUISED.split():
        assert (
            mask_for(code).over_text(f"“Oh {word},” he said") == f"“Oh {DOT * len(word)},” he said"
        )
    assert mask_for(code).over_text("f.u.c.k, s h i t, _shit_") == "•.•.•.•, • • • •, _••••_"
    assert mask_for(code).over_text("他说shit了, bitch's") == "他说••••了, •••••'s"


def test_no_half_of_a_classs_code_and_no_made_up_name_is_masked():
    text = ", ".join([*map("".join, product(CODE_LETTERS, repeat=3)), *NAMES])
    assert mask_for("und").over_text(text) == text


def test_ordinary_words_names_and_phrases_are_not_masked():
    text = f"{INNOCENT} Spick and span, summa cum laude."
    assert mask_for("en").over_text(text) == text
    assert mask_for("en").over_text("dick DICK spick") == "•••• •••• •••••"


@pytest.mark.parametrize(
    ("codes", "ordinary", "crude"),
    [
        (["fr"], "en retard, plus tard, des violons, to bite", "merde con enculé"),
        (["es"], "el gato negro con un rape. Did you mean", "puta COÑO"),
        (["en"], "con, bite, puta", "retard negro"),
        (["fr", "es"], "con", "merde puta"),
        (["fr", "en"], "bite", "retard merde"),
        (["und"], "con bite mean", "merde puta retard"),
        (["de"], "dick, voll Kummer", "fuck"),
        (["sv"], "slut", "fuck"),
    ],
)
def test_each_language_has_its_own_ordinary_words(codes, ordinary, crude):
    masked = mask_for(*codes).over_text(f"{ordinary} {crude}")
    assert masked == f"{ordinary} {re.sub(r'[^ ]', DOT, crude)}"


@pytest.mark.parametrize("code", ["en", "es", "fr"])
def test_no_neutral_word_is_crude(code):
    for word in ("gay", "gays", "lesbian", "queer", "Jew", "Jews", "bisexual", "transgender"):
        assert not bundled.language(code).is_crude(word)
    assert "gay" in bundled.language(code).awkward  # so that shared seeds keep their puzzles


@pytest.mark.parametrize(
    ("page", "seen"),
    [
        ("<b>s</b><u>h</u><b>i</b><s></s><b>t</b>", "••••"),
        ("<button><span>sh</span><span>it</span></button> up", "•••• up"),
        ("<span>cl</span><mark>ass</mark> <span>ass</span>ess", "class assess"),
        ("<td>as</td><td>s</td><li>shit</li><li>s</li>", "ass••••s"),
        ('<b>A</b><span dir="auto">shit</span>', "A••••"),
        ("<a>shit</a><a>happens</a>", "••••happens"),
        ("<a>s</a> <a>h</a> <a>i</a> <a>t</a>", "• • • •"),
        ("<svg><text>shit<tspan>3</tspan></text><title>shit</title></svg>", "••••3••••"),
        ("&#34;whor&#39;d&#34; &lt;shit&gt; &amp;amp;", '"••••••" <••••> &amp;'),
    ],
)
def test_a_page_is_masked_as_it_is_read_and_keeps_its_tags(page, seen):
    masked = mask_for("en").over_html(page)
    assert plain(masked) == seen
    assert re.findall("<[^>]*>", masked) == re.findall("<[^>]*>", page)


def test_labels_are_masked_but_what_is_sent_or_followed_stays_exact():
    exact = (
        '<a href="/?w=shit" data-word="shit"></a><input value="shit"><option value="shit">'
        '<textarea>\nshit</textarea><script>"<b>shit"</script><code>shit</code>'
    )
    labels = '<i title="a &#34;{0}&#34;" aria-label="{0}, rare">{0}</i>'
    masked = mask_for("en").over_html(exact + labels.format("shit"))
    assert masked == exact + labels.format("••••").replace("&#34;", "&quot;")
