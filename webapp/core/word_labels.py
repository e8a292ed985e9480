"""The labels that a learner's list puts after a word: its parts of speech and its level."""

import regex

_SHORT = (
    "(?:n|v|vb|vt|vi|adj|adv|prep|conj|pron|det|exclam|excl|interj|abbr|art|aux|num|phr"
    "|m|f|nm|nf|pl)"
)
_LONG = (
    "(?:noun|verb|adjective|adverb|preposition|conjunction|pronoun|determiner|exclamation"
    "|(?:in)?definite article|infinitive marker)"
)
_LEVEL = r"[ABC][12]\b\+?"
_LABEL = (
    rf"(?:(?:(?:modal|auxiliary|phrasal|linking) )?(?:{_SHORT}\.|{_LONG}\b\.?)|{_LEVEL}"
    r"|(?:adj|adv|nm|nf)\b|[nv](?= [ABC][12]|$)|number(?= [ABC][12]|/)|(?<=/)number)"
)
_BRACKETED = rf"[(\[](?:(?:{_LABEL}|{_SHORT}\b)[ ,/]{{0,3}}){{1,9}}[)\]]"
_RUN = rf"(?:{_LABEL}|{_BRACKETED})(?:(?:, | ?/ ?| |,(?={_SHORT}\.))?(?:{_LABEL}|{_BRACKETED}))*+"
_ONLY_LABELS = regex.compile(rf"\s*+(?!\p{{L}}++\s*$){_RUN}[\s,/]*+")
_BARE_LABEL = regex.compile(rf"(?i){_SHORT}|{_LONG}")
_AFTER_A_WORD = regex.compile(
    rf"(?<=[\p{{L}}\p{{M}})/\]]|\p{{Ll}}[12¹²³]) {{1,3}}{_RUN}(?![\p{{L}}\d])(?:[,/](?=\s*$))?"
)
# A dictionary numbers the words that are spelt alike: "wind1 n.", "wind2 v.".
_HOMONYM_NUMBER = regex.compile(r"(?<=\p{Ll}{2})[12¹²³](?=(?: \([^()]*\))?$)")
_BEFORE_A_MEANING = regex.compile(r":? ++(?:[-–—=] )?(?=\S)")
_LONGEST_LINE = 1000

NOTE = "Parts of speech and levels after a word, such as “n.” or “B1”, were left out."


def is_label(text: str) -> bool:
    """Return whether the text is nothing but labels, such as 'n., v. B1'. 'noun' may be a word."""
    return len(text) < 100 and bool(_ONLY_LABELS.fullmatch(text))


def are_labels(column: list[str]) -> bool:
    """Return whether most cells of a column are labels, with or without their stops."""
    count = sum(is_label(cell) or bool(_BARE_LABEL.fullmatch(cell)) for cell in column)
    return 2 * count > len(column)


def have_labels(lines: list[str]) -> bool:
    """Return whether a quarter of the lines have labels. A lone 'vitamin B1' has none."""
    count = sum(without_labels(line) != line for line in lines if not is_label(line))
    return count > 1 and 4 * count >= len(lines)


def without_labels(line: str) -> str:
    r"""Return the line without the labels after its word. A meaning stays, after a dash.

    >>> without_labels("bark n., v. B1"), without_labels("abate (v.) to grow less")
    ('bark', 'abate - to grow less')
    >>> without_labels("can1 modal v. A1    dance n. A1")
    'can\tdance'
    """
    spaced = line.replace("\xa0", " ")
    if " " not in spaced or len(line) > _LONGEST_LINE:
        return line
    first, *others = _AFTER_A_WORD.split(spaced)
    if not others or regex.search(r"[:=]| [-–—] ", first) or len(first.split()) > 7:
        return line
    if not others[-1].strip():  # one entry, or several side by side
        words = (_HOMONYM_NUMBER.sub("", each) for each in (first, *others[:-1]))
        return "\t".join(word.strip(" ,;\t") for word in words)
    rest = _AFTER_A_WORD.split(spaced, maxsplit=1)[1]
    gap = _BEFORE_A_MEANING.match(rest)
    return _HOMONYM_NUMBER.sub("", first) + (f" - {rest[gap.end() :]}" if gap else rest)
