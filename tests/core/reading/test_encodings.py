import codecs

import pytest

from tests.core.reading.samples import LIMITS, list_of, refusal_of, source, text_of
from webapp.core.reading import ENCODINGS, Choices, FileChoice, read_text
from webapp.core.reading.charsets import DETECTABLE, encoding_named

RUSSIAN = "Утром мы пошли в школу, а вечером читали новую книгу про море."
JAPANESE = "今朝は学校へ行って、夜は海についての新しい本を読みました。"
CHINESE = "今天早上我们去了学校，晚上读了一本关于大海的新书。"
KOREAN = "오늘 아침에 우리는 학교에 갔고 저녁에는 바다에 관한 새 책을 읽었습니다."
LEGACY = [
    ("It’s a “quiet” café — and it costs £5.", ["cp1252"]),
    ("Ce matin, les élèves sont allés à l'école près de la forêt.", ["cp1252", "mac-roman"]),
    ("Die Schüler müssen früh über die große Brücke gehen.", ["cp1252", "cp850"]),
    ("¿Mañana irán los niños a la estación con su tía?", ["cp1252"]),
    ("As crianças não vão à estação amanhã.", ["cp1252"]),
    ("Barnen går till skolan och läser en bok på kvällen.", ["cp1252"]),
    ("Dzieci poszły rano do szkoły, a później czytały książkę o świecie.", ["cp1250", "iso8859-2"]),
    ("Děti šly ráno do školy a večer četly příběh o moři, že ano.", ["cp1250", "iso8859-2"]),
    ("A gyerekek először az erdőbe mentek, később gyönyörű könyvet olvastak.", ["cp1250"]),
    ("Vaikai ryte ėjo į mokyklą, o vakare skaitė knygą apie jūrą.", ["cp1257"]),
    ("Το πρωί πήγαμε στο σχολείο και το βράδυ διαβάσαμε ένα βιβλίο.", ["cp1253", "iso8859-7"]),
    ("Çocuklar sabah okula gitti, akşam dağlar hakkında bir kitap okudu.", ["cp1254"]),
    (RUSSIAN, ["cp1251", "koi8-r", "cp866", "iso8859-5"]),
    ("Уранці ми пішли до школи, а ввечері читали її нову книжку.", ["cp1251", "koi8-u"]),
    (CHINESE, ["gbk"]),
    ("今天早上我們去了學校，晚上讀了一本關於大海的新書。", ["big5"]),
    (JAPANESE, ["shift_jis", "euc_jp"]),
    (KOREAN, ["euc_kr"]),
]


@pytest.mark.parametrize(
    ("text", "encoding"), [(text, each) for text, encodings in LEGACY for each in encodings]
)
def test_a_sentence_in_a_legacy_encoding_is_read_and_called_a_guess(text, encoding):
    reading = text_of(text.encode(encoding))
    assert reading.text == text
    assert f"a guess: {ENCODINGS[reading.encoding]}" in reading.notes[0]


@pytest.mark.parametrize(
    ("encoding", "name"), [("utf-8", "utf-8"), ("utf-16-le", "utf-16"), ("utf-16-be", "utf-16")]
)
@pytest.mark.parametrize("text", ["cat", "Tea 😀 time\n", RUSSIAN, JAPANESE, CHINESE, KOREAN])
def test_unicode_with_a_byte_order_mark(text, encoding, name):
    reading = text_of(("\ufeff" + text).encode(encoding))
    assert (reading.text, reading.encoding, reading.notes) == (text, name, ())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["cat and dog", "Tea 😀 time\n", RUSSIAN, CHINESE, KOREAN])
def test_unicode_without_a_mark(text, encoding):
    reading = text_of(text.encode(encoding))
    assert (reading.text, reading.encoding, reading.notes) == (text, encoding, ())


def test_a_text_that_looks_binary_can_be_read_by_choosing_its_encoding():
    data = JAPANESE.encode("utf-16-le")
    assert "choose its encoding" in str(refusal_of(data))
    assert text_of(data, encoding="utf-16-le").text == JAPANESE


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("La scuola è vicina e la lezione è breve.", "cp1252"), ("It’s a dog’s life", "cp1252")],
)
def test_a_line_too_short_to_judge_gets_a_note_and_can_be_put_right(text, encoding):
    assert "The encoding is a guess" in text_of(text.encode(encoding)).notes[0]
    assert text_of(text.encode(encoding), encoding=encoding).text == text


@pytest.mark.parametrize("encoding", ["utf-32", "iso2022_jp"])
def test_other_encodings_that_announce_themselves(encoding):
    assert text_of(JAPANESE.encode(encoding)).text == JAPANESE


def test_one_late_accent_is_enough():
    data = ("plain words\n" * 50_000 + "café").encode("cp1252")
    assert text_of(data).text.endswith("café")


def test_western_text_is_taken_for_windows_text():
    data = ("Die Schüler müssen früh über die große Brücke gehen.\n" * 5000 + "½").encode("cp1252")
    assert text_of(data).text.endswith("½")


def test_zeros_at_the_end_do_not_make_a_text_binary():
    assert text_of(b"plain words\n" + bytes(500)).text == "plain words\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_text_cut_inside_a_character_gets_a_note(encoding):
    reading = text_of("кот и кит".encode(encoding)[:-1])
    assert reading.text == "кот и ки"
    assert "cut off" in reading.notes[0]


def test_a_file_that_mixes_encodings_gets_a_note():
    reading = text_of("déjà vu, naïve ".encode() + "café au lait".encode("cp1252"))
    assert "The encoding is a guess" in reading.notes[0]


def test_a_pages_own_declaration_is_used_unless_the_bytes_are_utf8():
    page = '<html><meta charset="koi8-r"><p>да</p></html>'
    assert text_of(page.encode("koi8-r")).text == "да"
    assert text_of(page.encode()).text == "да"


def test_a_chosen_encoding_overrules_the_guess():
    reading = text_of(b"caf\xe9", encoding="cp1251")
    assert (reading.text, reading.encoding, reading.notes) == ("cafй", "cp1251", ())
    assert list_of(b"\xe4\xe0", encoding="windows-1251").words == ("да",)


def test_a_chosen_encoding_spares_the_unicode_files_among_several():
    files = [source("да".encode(), "a"), source("нет".encode("koi8-r"), "b")]
    reading = read_text(files, LIMITS, Choices(FileChoice("koi8-r")))
    assert (reading.text, reading.encoding) == ("да\n\nнет", "koi8-r")


@pytest.mark.parametrize(("encoding", "words"), [("utf-8", "(UTF-8)"), ("rot13", "“rot13”")])
def test_a_wrong_choice_is_refused_by_name(encoding, words):
    refused = refusal_of(b"caf\xe9 au lait", encoding=encoding)
    assert "encoding" in str(refused)
    assert words in str(refused)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_encoding_on_the_menu_can_be_chosen(encoding):
    reading = text_of(codecs.encode("tea", encoding), encoding=encoding)
    assert (reading.text, reading.encoding) == ("tea", encoding)


def test_whatever_chardet_may_find_is_on_the_menu():
    assert set(map(encoding_named, DETECTABLE)) <= set(ENCODINGS)


@pytest.mark.parametrize("name", ["ascii", "Latin-1", "windows-1252"])
def test_an_encoding_can_be_chosen_by_its_other_names(name):
    assert text_of(b"it\x92s", encoding=name).text == "it’s"
