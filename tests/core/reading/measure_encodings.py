"""How often a short text in a legacy encoding is read exactly.

    uv run python -m tests.core.reading.measure_encodings [LOCALE_FOLDER]

The samples are drawn from the translated program messages that a Linux system keeps.
"""

import gettext
import random
import re
import sys
from pathlib import Path

from webapp.core.reading import SourceFile, Unreadable
from webapp.core.reading.decoding import decode

LENGTHS = (40, 200, 1000)
SAMPLES_EACH = 25
GROUPS = {
    "Western, Windows": "fr:cp1252 de:cp1252 es:cp1252 pt_BR:cp1252 it:cp1252 sv:cp1252 fi:cp1252",
    "Western, Mac and DOS": "fr:mac-roman de:mac-roman fr:cp850 de:cp850",
    "Central European, Baltic": "pl:cp1250 pl:iso8859-2 cs:cp1250 cs:iso8859-2 hu:cp1250 lt:cp1257",
    "Greek, Turkish": "el:cp1253 el:iso8859-7 tr:cp1254",
    "Cyrillic": "ru:cp1251 ru:koi8-r ru:cp866 ru:iso8859-5 ru:mac-cyrillic uk:cp1251 uk:koi8-u",
    "Chinese, Japanese, Korean": "zh_CN:gbk zh_TW:cp950 ja:cp932 ja:euc_jp ko:euc_kr",
}


def sentences(folder, encoding):
    """The messages that are prose, need the encoding, and fit in it."""
    for path in sorted(folder.glob("LC_MESSAGES/*.mo")):
        try:
            with path.open("rb") as file:
                messages = gettext.GNUTranslations(file)._catalog.values()
        except (OSError, ValueError, LookupError):
            continue
        for message in (" ".join(each.split()) for each in messages):
            is_prose = len(message) > 15 and not re.search(r"[%_<>=/\\\[]|--", message)
            fits = message.encode(encoding, errors="ignore").decode(encoding) == message
            if is_prose and fits and not message.isascii() and not path.name.startswith("iso"):
                yield message


def is_read_exactly(text, encoding):
    try:
        return decode(SourceFile("sample", text.encode(encoding))).text == text
    except Unreadable:
        return False


def main(locales):
    chance = random.Random(2026)
    print("| Encodings |", " | ".join(f"{length:,} characters" for length in LENGTHS), "|")
    for group, pairs in GROUPS.items():
        results = {length: [] for length in LENGTHS}
        for language, encoding in (pair.split(":") for pair in pairs.split()):
            pool = list(sentences(locales / language, encoding))
            for length in LENGTHS * SAMPLES_EACH:
                start = chance.choice([each for each in pool if not each[:length].isascii()])
                text = "\n".join([start, *chance.choices(pool, k=length // 15)])[:length]
                results[length].append(is_read_exactly(text, encoding))
        print(f"| {group} |", *(f"{sum(each)} of {len(each)} |" for each in results.values()))


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/locale"))
