"""Set N and the line breaks to suit the text, unless somebody has chosen them."""

from dataclasses import replace

from webapp.core.ngrams.model import check_mix_size
from webapp.core.ngrams.suiting import Suited, suited_to_all
from webapp.services import services
from webapp.web.form import Form
from webapp.web.visitor import open_item

SINGLE_SPACED = "single"


def suited_to_texts(form: Form) -> Suited:
    check_mix_size(len(form.all("text")))
    texts = [open_item("text", each) for each in form.all("text")]
    return suited_to_all([services().library.suited(t, form.is_on("characters")) for t in texts])


def suited_fields(suited: Suited) -> dict[str, str]:
    breaks = SINGLE_SPACED if suited.is_double_spaced else "1"
    return {"n": str(suited.n), "line_breaks": breaks if suited.is_verse else ""}


def suit(form: Form) -> bool:
    """Suit the form to its texts, and return whether its address is now out of date.

    The controls always send an N. They also send what suited the last text, as `suited_n` and
    `suited_line_breaks`, so that a setting which was left like that follows a change of text.
    """
    if not form.was_sent("n"):
        free = [name for name in ("n", "line_breaks") if not form.was_sent(name)]
    elif form.was_sent("suited_n"):
        is_left = {
            "n": form["n"] == form["suited_n"],
            "line_breaks": form.is_on("line_breaks") == form.is_on("suited_line_breaks"),
        }
        free = [name for name in is_left if is_left[name]]
    else:
        return False
    form["suited_n"] = form["suited_line_breaks"] = None
    suited = suited_fields(_for_the_length(suited_to_texts(form), form))
    changed = [name for name in free if form[name] != suited[name]]
    for name in changed:
        form[name] = suited[name]
    return bool(changed) or (form.was_sent("text") and not form.was_sent("n"))


def _for_the_length(suited: Suited, form: Form) -> Suited:
    """Lower N for a very short passage, and drop line breaks from a very long one.

    Either would otherwise be refused, because of a setting that nobody chose.
    """
    if not form["words"].strip().replace(",", "").isdecimal():
        return suited
    length = form.nearest("words", 1, 10**6)
    in_all = length * form.nearest("passages", 1, 100) * len(form.all("text"))
    is_quick = in_all <= services().settings.page_words
    return replace(suited, n=min(suited.n, length), is_verse=suited.is_verse and is_quick)
