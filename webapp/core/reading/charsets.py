"""The encodings that Wordwalk reads."""

import codecs
from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType

from webapp.core.errors import quoted
from webapp.core.reading.cleaning import one_line
from webapp.core.reading.refusals import Unreadable

ENCODINGS: Mapping[str, str] = MappingProxyType(
    {
        "utf-8": "Unicode (UTF-8)",
        "utf-16": "Unicode (UTF-16)",
        "utf-16-le": "Unicode (UTF-16 LE)",
        "utf-16-be": "Unicode (UTF-16 BE)",
        "utf-32": "Unicode (UTF-32)",
        "utf-32-le": "Unicode (UTF-32 LE)",
        "utf-32-be": "Unicode (UTF-32 BE)",
        "cp1252": "Western (Windows-1252)",
        "iso8859-15": "Western (ISO 8859-15)",
        "mac-roman": "Western (Mac)",
        "cp850": "Western (DOS)",
        "cp1250": "Central European (Windows-1250)",
        "iso8859-2": "Central European (ISO 8859-2)",
        "cp852": "Central European (DOS)",
        "cp1257": "Baltic (Windows-1257)",
        "iso8859-13": "Baltic (ISO 8859-13)",
        "cp1253": "Greek (Windows-1253)",
        "iso8859-7": "Greek (ISO 8859-7)",
        "cp1254": "Turkish (Windows-1254)",
        "cp1251": "Cyrillic (Windows-1251)",
        "koi8-r": "Cyrillic (KOI8-R)",
        "koi8-u": "Cyrillic (KOI8-U)",
        "iso8859-5": "Cyrillic (ISO 8859-5)",
        "mac-cyrillic": "Cyrillic (Mac)",
        "cp866": "Cyrillic (DOS)",
        "cp1255": "Hebrew (Windows-1255)",
        "cp1256": "Arabic (Windows-1256)",
        "cp874": "Thai (Windows-874)",
        "cp1258": "Vietnamese (Windows-1258)",
        "gb18030": "Chinese, simplified (GBK, GB 18030)",
        "cp950": "Chinese, traditional (Big5)",
        "big5hkscs": "Chinese, Hong Kong (Big5-HKSCS)",
        "cp932": "Japanese (Shift JIS)",
        "euc_jp": "Japanese (EUC-JP)",
        "iso2022_jp": "Japanese (ISO-2022-JP)",
        "cp949": "Korean (EUC-KR)",
    }
)

# As in web browsers, an encoding is read as the wider one that files with its label really use.
_READ_AS = {
    "ascii": "cp1252",
    "iso8859-1": "cp1252",
    "iso8859-9": "cp1254",
    "iso8859-8": "cp1255",
    "tis-620": "cp874",
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "shift_jis": "cp932",
    "shift_jis_2004": "cp932",
    "euc_jis_2004": "euc_jp",
    "iso2022_jp_2": "iso2022_jp",
    "euc_kr": "cp949",
    "utf-8-sig": "utf-8",
}

# chardet chooses among the encodings that the user can, in its own names. ISO 8859-15 is left out
# because it would often win over Windows-1252, which is far more common and has curly quotes.
DETECTABLE = frozenset(
    {*ENCODINGS, "ascii", "utf-8-sig", "iso2022_jp_2"} - {"iso2022_jp", "iso8859-15"}
)


def encoding_named(name: str) -> str:
    """Return the key of ENCODINGS for any of an encoding's names. Raises Unreadable.

    >>> encoding_named("Latin-1")
    'cp1252'
    """
    with suppress(LookupError, ValueError):
        codec = codecs.lookup(name).name
        if (key := _READ_AS.get(codec, codec)) in ENCODINGS:
            return key
    raise Unreadable(
        f"Wordwalk doesn't know an encoding called {quoted(one_line(name))}. "
        f"Choose one of these encodings: {', '.join(ENCODINGS)}."
    )
