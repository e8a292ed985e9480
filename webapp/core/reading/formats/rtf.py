r"""Rich Text: plain text mixed with \commands, whose effect ends with the {group} they are in.

striprtf, the usual library, misreads ordinary files: it prints each link's address into the text,
keeps words deleted with tracked changes, and drops text boxes. test_rich_text has a case of each.
"""

import codecs
import re
from dataclasses import dataclass, replace

from webapp.core.reading.cleaning import DITTO, one_line
from webapp.core.reading.model import Document, SourceFile
from webapp.core.reading.refusals import cut_off, damaged

_START = re.compile(rb"(?:\xef\xbb\xbf)?\s{0,100}(?=\{\\rtf[\d\\])")
_TOKEN = re.compile(
    rb"\\(?P<command>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?"
    rb"|\\'(?P<hex>[0-9a-fA-F]{2})|\\(?P<symbol>.)|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_CHARACTERS = {
    **dict.fromkeys(("par", "sect", "page", "shptxt", "\n", "\r"), "\n\n"),
    **dict.fromkeys(("line", "nestrow"), "\n"),
    **dict.fromkeys(("tab", "nestcell"), "\t"),
    **dict.fromkeys(("emspace", "enspace", "qmspace"), " "),
    "lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”",
    "emdash": "—", "endash": "–", "bullet": "•", "~": "\xa0", "_": "-",
}  # fmt: skip
# Groups that hold settings or side matter. Any group that opens with \* may be passed over too.
_NOT_BODY = {
    *("*", "fonttbl", "colortbl", "stylesheet", "info", "pict", "object", "fldinst", "footnote"),
    *("header", "headerl", "headerr", "headerf", "footer", "footerl", "footerr", "footerf"),
    *("listtable", "listoverridetable", "revtbl", "listtext", "pntext", "nonesttables", "xe", "tc"),
    *("sp", "shprslt"),
}
_FONT_ENCODINGS = {
    77: "mac-roman", 128: "cp932", 129: "cp949", 134: "gb18030", 136: "cp950", 161: "cp1253",
    162: "cp1254", 163: "cp1258", 177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251",
    222: "cp874", 238: "cp1250",
}  # fmt: skip
_DEEPEST_GROUP = 10_000


def is_rtf(data: bytes) -> bool:
    return bool(_START.match(data))


def read(file: SourceFile) -> Document:
    reader = _Reader()
    position = file.data.index(b"{")
    while token := _TOKEN.search(file.data, position):
        position = token.end()
        if token["command"] == b"bin":  # raw bytes follow, which may look like braces
            position += max(int(token["number"] or 0), 0)
        else:
            reader.take(token)
        if reader.depth == 0:
            titles = frozenset(map(one_line, reader.merged_rows))
            return Document(
                file.name, reader.text(), "Rich Text", None, reader.notes, titles=titles
            )
        if reader.depth > _DEEPEST_GROUP:
            raise damaged(file.name)
    raise cut_off(file.name)


@dataclass(frozen=True)
class _Group:
    in_body: bool = True
    hidden: bool = False
    font: int | None = None
    stand_in_length: int = 1  # how many characters follow each \u, for programs without Unicode


class _Reader:
    def __init__(self) -> None:
        self.notes: tuple[str, ...] = ()
        self._group = _Group()
        self._outer_groups: list[_Group] = []
        self._encoding = "cp1252"
        self._default_font = 0
        self._font_encodings: dict[int | None, str] = {}
        self._stand_ins_left = 0
        self._undecoded = bytearray()  # kept together, since a character may take several bytes
        self._parts: list[str] = []
        # A row gives each cell's right edge. A merged cell passes edges that wider rows have.
        self._edges: list[int] = []
        self._merged_up: set[int] = set()  # the row's cells that continue those above
        self._column_at_edge: dict[int, int] = {}
        self._cells_ended = self._row_start = 0
        self.merged_rows: list[str] = []

    @property
    def depth(self) -> int:
        return len(self._outer_groups)

    def text(self) -> str:
        # \u writes an emoji as two halves, which a trip through UTF-16 joins.
        halves = "".join(self._parts).encode("utf-16-le", errors="surrogatepass")
        text = halves.decode("utf-16-le", errors="replace").replace("\t\n", "\n")
        return re.sub(r"\n{3,}", "\n\n", text).strip("\n")

    def take(self, token: re.Match[bytes]) -> None:
        if token["text"]:
            self._add_bytes(token["text"])
        elif token["hex"]:
            self._add_bytes(bytes([int(token["hex"], 16)]))
        elif token["symbol"] in (b"\\", b"{", b"}"):
            self._add_bytes(token["symbol"])
        else:
            self._decode_bytes()
            self._stand_ins_left = 0
            if token["brace"] == b"{":
                self._outer_groups.append(self._group)
            elif token["brace"] == b"}":
                self._group = self._outer_groups.pop()
            else:
                command = (token["command"] or token["symbol"]).decode("latin-1")
                self._obey(command, int(token["number"] or 1))

    def _obey(self, command: str, number: int) -> None:
        match command:
            case "u":
                self._add(chr(number % 0x10000))
                self._stand_ins_left = self._group.stand_in_length
            case "uc":
                self._group = replace(self._group, stand_in_length=max(number, 0))
            case "f":
                self._group = replace(self._group, font=number)
            case "v" | "deleted":
                self._group = replace(self._group, hidden=number != 0)
            case "plain":
                self._group = replace(self._group, hidden=False, font=None)
            case "deff":
                self._default_font = number
            case "fcharset" if number in _FONT_ENCODINGS:
                self._font_encodings[self._group.font] = _FONT_ENCODINGS[number]
            case "mac":
                self._encoding = "mac-roman"
            case "ansicpg":
                self._encoding = _code_page(number) or self._encoding
            case "shpinst":  # it opens with \*, but may hold a text box
                self._group = replace(self._group, in_body=self._outer_groups[-1].in_body)
            case "trowd":
                self._edges, self._merged_up, self._row_start = [], set(), len(self._parts)
            case "clvmrg":
                self._merged_up.add(len(self._edges))
            case "cellx":
                self._edges.append(number)
            case "cell":
                self._end_cell()
            case "row":
                self._end_row()
            case _ if command in _CHARACTERS:
                self._add(_CHARACTERS[command])
            case _ if command in _NOT_BODY:
                self._group = replace(self._group, in_body=False)
                if command == "footnote":
                    self.notes = ("Footnotes were left out.",)

    def _end_cell(self) -> None:
        at, grid = self._cells_ended, self._column_at_edge
        width = 1
        if at < len(self._edges) < len(grid) and self._edges[-1] in grid:
            left = grid.get(self._edges[at - 1], at) if at else 0
            width = max(1, grid.get(self._edges[at], 0) - left)
        if width > 1 and len(self._edges) == 1:
            self.merged_rows.append("".join(self._parts[self._row_start :]))
        self._add(DITTO * (at in self._merged_up) + "\t" * width)
        self._cells_ended += 1

    def _end_row(self) -> None:
        if len(self._edges) >= len(self._column_at_edge):
            self._column_at_edge = {edge: at for at, edge in enumerate(self._edges, 1)}
        self._add("\n")
        self._cells_ended, self._row_start = 0, len(self._parts)

    def _add(self, text: str) -> None:
        if self._group.in_body and not self._group.hidden:
            self._parts.append(text)

    def _add_bytes(self, data: bytes) -> None:
        self._undecoded += data[self._stand_ins_left :]
        self._stand_ins_left = max(self._stand_ins_left - len(data), 0)

    def _decode_bytes(self) -> None:
        if self._undecoded:
            font = self._default_font if self._group.font is None else self._group.font
            encoding = self._font_encodings.get(font, self._encoding)
            self._add(self._undecoded.decode(encoding, errors="replace"))
            self._undecoded.clear()


def _code_page(number: int) -> str | None:
    try:
        return codecs.lookup("mac-roman" if number == 10000 else f"cp{number}").name
    except LookupError:
        return None
