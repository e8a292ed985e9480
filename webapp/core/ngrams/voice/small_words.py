"""The small words that hold any sentence together, and say little about a writer on their own."""

_LISTS = {
    "en": """a about after again all also am an and any are as at back be because been before being
        but by can cannot could did do does doth down each every for from had has hast hath have he
        her here him his how i if in into is it its just may me might mine more most much must my no
        nor not now of off on once one only or other our out over own shall she should so some such
        than that the thee their them then there these they thine this those thou though through thy
        till to too under up upon us very was we were what when where which while who whom whose why
        will with would ye yet you your it's i'm i'll i've don't didn't can't that's tis""",
    "es": """a al como con cuando de del donde e el él ella ellos en entre era es esa ese esta está
        este fue ha había hay la las le les lo los más me mi mí mis muy ni no nos o os para pero por
        porque que qué se ser si sin sobre son su sus te ti todo tu tú tus un una uno y ya yo""",
    "fr": """a à au aux avait avec c'est ce ces cette comme d'un d'une dans de des du elle elles en
        est et était il ils j'ai je la le les leur lui ma mais me mes moi mon ne ni nous on ont ou
        où par pas plus pour qu'il que qui sa sans se ses si son sont sur ta te tes toi ton tout tu
        un une vos votre vous y""",
}
_SMALL_WORDS = {code: frozenset(words.split()) for code, words in _LISTS.items()}
_LONGEST_SMALL_WORD = 3


def is_small(word: str, language: str) -> bool:
    """Whether a word is a small one. In a language with no list, the shortest words are."""
    plain = word.casefold().replace("’", "'")
    if language in _SMALL_WORDS:
        return plain in _SMALL_WORDS[language]
    return len(plain) <= _LONGEST_SMALL_WORD or plain in _SMALL_WORDS["en"]
