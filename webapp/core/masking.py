"""Mask the slurs and obscenities in a text or a page, letter for letter.

>>> mask = Mask(frozenset({"darn"}))
>>> mask.over_text("Darn it, D4RN it, d.a.r.n. Keep darning.")
'•••• it, •••• it, •.•.•.•. Keep darning.'
>>> mask.over_html('<a href="?w=darn" title="darn"><b>da</b>rn</a>')
'<a href="?w=darn" title="••••"><b>••</b>••</a>'
"""

import html
import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, chain

from webapp.core.words import Word, normalize

DOT = "•"

_LETTER = "A-Za-zÀ-ÖØ-öø-ɏḀ-ỿ"
_UNSEEN = "\u00ad\u200b\u200c\u200d\u2060"  # a soft hyphen and the like
_IN_A_WORD = f"[{_LETTER}\u0300-\u036f{_UNSEEN}0-9$@]"
# A word may have signs for letters, as in sh*t, or an apostrophe for an e, as in damn'd.
_WORD = re.compile(rf"{_IN_A_WORD}+(?:[*#!]+{_IN_A_WORD}+)*(?:['’]d\b)?")
_SPELLED_OUT = re.compile(rf"(?<![\w'’])[{_LETTER}](?:(?:\s+|[._-])[{_LETTER}](?![\w'’])){{2,}}")
_BETWEEN_LETTERS = re.compile(r"[\s._-]")
_NOT_BETWEEN_LETTERS = re.compile(r"[^\s._-]")
_SIGN = re.compile("[*#!$@]")
_LOOK_ALIKES = str.maketrans("013457@$!'", "oieastasie", _UNSEEN)
_STRETCH = re.compile(r"(.)\1{2,}")

# A word runs on through these tags, unless `dir` sets their text apart from its surroundings.
_INLINE = r"/?(?:b|u|s|i|em|strong|mark|span|button|wbr)\b(?![^>]* dir=)"
# What these hold is to be sent, run or copied, so it must stay exact.
_EXACT = "|".join(rf"{name}\b.*?</{name}" for name in ("textarea", "script", "style", "code"))
_MARKUP = re.compile(rf"(<(?:(?=({_INLINE}))|{_EXACT})?[^>]*>)", re.DOTALL)
_AFTER_A_LABEL = "|".join(
    f'(?<= {name}=")' for name in ("title", "aria-label", "alt", "placeholder")
)
_LABEL = re.compile(f'="(?:{_AFTER_A_LABEL})([^"]*)')


@dataclass(frozen=True)
class Mask:
    """The `words` to mask, plain or thinly disguised.

    `names`, such as Dick, are left alone when they are spelled just so. So is whatever begins with
    one of the `spared`, which are phrases such as "spick and span" and the starts of addresses.
    """

    words: frozenset[Word]
    names: frozenset[str] = frozenset()
    spared: tuple[str, ...] = ()

    def over_text(self, text: str) -> str:
        """The text with a dot for each letter of a masked word."""
        if not (spans := self._spans(text)):
            return text
        masked = list(text)
        for start, end in spans:
            if text[start:end] not in self.names:
                masked[start:end] = _NOT_BETWEEN_LETTERS.sub(DOT, text[start:end])
        beginnings = "|".join(map(re.escape, self.spared))
        for found in re.finditer(rf"(?i)\b(?:{beginnings})\S*", text) if beginnings else ():
            masked[found.start() : found.end()] = found[0]
        return "".join(masked)

    def over_html(self, page: str) -> str:
        """The page with all that a person sees or hears masked. Fields and links stay exact."""
        labels = "\n".join(set(_LABEL.findall(page)))
        if self._spans(html.unescape(labels)):
            page = _LABEL.sub(self._over_label, page)

        pieces = _MARKUP.split(page)
        texts, tags, inline = pieces[0::3], [*pieces[1::3], ""], [*pieces[2::3], ""]
        # Each piece of text as it is read: a tag that is not inline ends a word.
        read = [html.unescape(text) if "&" in text else text for text in texts]
        gaps = ["" if runs_on else " " for runs_on in inline]
        whole = "".join(chain.from_iterable(zip(read, gaps, strict=True)))
        if (masked := self.over_text(whole)) == whole:
            return page
        starts = accumulate((len(a + b) for a, b in zip(read, gaps, strict=True)), initial=0)
        for place, (text, start) in enumerate(zip(read, starts, strict=False)):
            if (piece := masked[start : start + len(text)]) != text:
                texts[place] = html.escape(piece)
        return "".join(chain.from_iterable(zip(texts, tags, strict=True)))

    def _over_label(self, label: re.Match[str]) -> str:
        text = html.unescape(label[1])
        masked = self.over_text(text)
        return label[0] if masked == text else f'="{html.escape(masked)}'

    def _spans(self, text: str) -> list[tuple[int, int]]:
        """Where each word to mask starts and ends in the text."""
        spans = [
            letters.span()
            for letters in _SPELLED_OUT.finditer(text)
            if normalize(_BETWEEN_LETTERS.sub("", letters[0])) in self.words
        ]
        if listed := set(filter(self._is_listed, set(_WORD.findall(text)))):
            spans += [word.span() for word in _WORD.finditer(text) if word[0] in listed]
        return spans

    def _is_listed(self, written: str) -> bool:
        """Whether this is a word to mask, or has one between its signs, under any disguise."""
        written = normalize(written)
        if written.isalpha() and not _STRETCH.search(written):
            return written in self.words
        if not any(map(str.isalpha, written)):
            return False
        plain = written.translate(_LOOK_ALIKES)
        readings = {plain, _STRETCH.sub(r"\1", plain), _STRETCH.sub(r"\1\1", plain)}
        if not self.words.isdisjoint([*readings, *_SIGN.split(written.removesuffix("'d"))]):
            return True
        return ("*" in plain or "#" in plain) and any(
            all(seen in ("*", "#", letter) for seen, letter in zip(plain, word, strict=True))
            for word in self._by_initial_and_length.get((plain[0], len(plain)), ())
        )

    @cached_property
    def _by_initial_and_length(self) -> Mapping[tuple[str, int], list[Word]]:
        groups = defaultdict(list)
        for word in self.words:
            groups[word[0], len(word)].append(word)
        return groups
