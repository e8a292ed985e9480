import html
import re
from datetime import date
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.views.pages import ladders_on, link_on, plain, upload, words_on
from webapp.library import bundled

ROUTE = "/ladder/worksheet"
LONG_A = (
    "rain train paint tail snail wait chain brain day play stay tray cake make game late gate "
    "plane whale eight"
)


def sheet(client, **fields):
    return client.get(ROUTE, query_string=fields)


def printed(page):
    """The students' part of the teacher's page."""
    return page.text.partition('<div class="sheet"')[2].partition("answer-key")[0]


def clues_on(page):
    return list(map(html.unescape, re.findall(r'<span dir="auto">(.*?)</span>', printed(page))))


def gaps_on(page):
    key = re.search(r'<ol class="gap-key".*?</ol>', page.text, re.DOTALL)
    return list(map(html.unescape, re.findall("<li>(.*?)</li>", key[0] if key else "")))


def share(client, **fields):
    reply = client.post(ROUTE, data={"do": "share", **fields})
    return parse_qs(urlsplit(reply.location).query)["to"][0]


def verdicts(page):
    return re.findall(r'class="verdict ?(\w*)"', page.text)


def test_a_spelling_list_becomes_ladders_with_a_clue_on_every_rung(client):
    page = sheet(client, words=f"{LONG_A} people", add_remove=1)
    ladders = ladders_on(page)
    joiners = {word for ladder in ladders for word in ladder} - set(LONG_A.split())
    assert "with 21 of your 21 words" in words_on(page) and "people" in gaps_on(page)
    assert all(bundled.commonness()[word] <= 35 for word in joiners)
    answers = [word for ladder in ladders for word in ladder[1:]] + gaps_on(page)
    assert all(word not in clue.lower() for word, clue in zip(answers, clues_on(page), strict=True))


def test_a_list_pasted_as_pairs_is_read_as_a_list(client):
    assert "with 20 of your 20 words" in words_on(sheet(client, pairs=LONG_A.replace(" ", "\n")))


def test_a_clue_sheet_keeps_to_easy_words(client):
    page = sheet(client, pairs="brain chain\nrain/train\n1.white black\nBlack to white.", clues=1)
    ladders = ladders_on(page)
    assert ladders[1] == ["rain", "train"] and len(ladders) == 4
    assert all(word in bundled.clues("en") for ladder in ladders for word in ladder)
    assert "repeats an earlier pair" in words_on(page) and "Change, add or remove" in printed(page)


def test_clues_leave_the_puzzles_as_they_were(client):
    plain_sheet, clued = sheet(client, seed=4), sheet(client, seed=4, clues=1, steps=1)
    outline = [[(a[0], a[-1], len(a)) for a in ladders_on(page)] for page in (plain_sheet, clued)]
    assert outline[0] == outline[1]
    assert not clues_on(plain_sheet) and "Change one letter.</em>" in printed(clued)
    assert len(clues_on(clued)) == sum(length - 2 for *_, length in outline[0])


@pytest.mark.parametrize("source", [{"words": "cold,warm"}, {"pairs": "cold warm"}, {"seed": 1}])
def test_the_rules_apply_to_every_kind_of_sheet(client, source):
    avoid = ladders_on(sheet(client, **source))[0][1]
    page = sheet(client, **source, avoid=avoid, everyday=1)
    assert ladders_on(page) and all(avoid not in ladder for ladder in ladders_on(page))
    assert f"avoiding {avoid}" in words_on(page) and ", rare word" not in page.text


@pytest.mark.parametrize("button", ["hide_key", "show_key", "resize"])
def test_a_button_keeps_a_clue_just_typed(client, button):
    fields = {"words": "cat,dog", "clue.dog": "Rex is one", "do": button}
    page = client.post(ROUTE, data=fields, follow_redirects=True)
    assert "Rex is one" in printed(page) and bool(ladders_on(page)) == (button != "hide_key")


@pytest.mark.parametrize(("words", "kept"), [("cat, dog, hat", True), ("dog, rain, tail", False)])
def test_edits_outlast_a_correction_but_not_a_new_list(client, words, kept):
    page = sheet(client, words="cat,dog", title="Pets", **{"clue.dog": "Rex is one"})
    edits = page.text.partition('id="edits"')[2].partition("</div>")[0]
    fields = dict(re.findall(r'name="(.*?)" value="(.*?)"', edits))
    fields |= {"make": "words", "words": words, "clues": 1}
    page = client.post(ROUTE, data=fields, follow_redirects=True)
    assert ("Pets" in page.text, "Rex" in page.text) == (kept, kept)


def test_every_listed_word_is_practised_as_the_teacher_spells_it(client):
    page = sheet(client, words="Week 3\nMonday\nfebruary\ncan’t\nBicycle\nLeicester")
    assert gaps_on(page) == ["Monday", "February", "can't", "bicycle", "Leicester"]
    assert clues_on(page)[::4] == ["The day after Sunday", "Use these letters: c, e, e, s"]
    assert "5 of your 5 words" in words_on(page) and "not in the dictionary" not in page.text
    assert "Monday" not in printed(page) and "Missing letters" in printed(page)


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("english", "en", "hoping, shining, evening, running, manic, funnel, early"),
        ("spanish", "es", "pez, cola, silla, cuatro, perro, hermano"),
        ("french", "fr", "six, huit, poule, maison, chien, quatre"),
    ],
)
def test_every_filler_and_first_year_word_has_a_written_clue(client, name, code, words):
    page = sheet(client, dictionary=name, words=words)
    on_sheet = {word for ladder in ladders_on(page) for word in ladder}.union(gaps_on(page))
    written = set(bundled.clues(code).values())
    others = [
        clue for clue in clues_on(page) if re.sub(r" \((ending|more).*", "", clue) not in written
    ]
    assert on_sheet >= set(words.split(", ")) and len(others) == ("manic" in words)


def test_a_pasted_glossary_gives_the_clues(client):
    page = sheet(client, dictionary="spanish", words="El pajaro: birdie\nEl hamster: hamster")
    assert gaps_on(page) == ["pájaro", "hámster"]
    assert clues_on(page) == ["birdie", bundled.clues("es")["hámster"]]


def test_students_spell_the_whole_of_a_word_with_missing_letters(client):
    address = share(client, words="Monday, can't, bicycle, February")
    assert "icycle" not in client.get(address).text
    marked = client.post(address, data={"g1": "monday", "g2": "can’t", "g3": "bycicle"})
    assert verdicts(marked) == ["right", "right", "wrong", ""] and "2 of 4" in words_on(marked)


def test_a_french_sheet_keeps_its_punctuation_with_its_words(client):
    page = sheet(client, dictionary="french", words="six,dix", title="Les « nombres » !")
    assert "Les «\xa0nombres\xa0»\xa0!" in printed(page) and "Dictionary:" not in page.text


@pytest.mark.parametrize("field", ["words", "pairs"])
def test_a_heap_of_marks_is_cut_and_a_huge_text_refused(client, field):
    def post(count):
        return client.post(ROUTE, data={field: "cat a" + "\u0301\u0316" * count})

    assert "over 20,000 characters" in words_on(post(10_000))
    assert "\u0316" * 31 not in post(9000).text


def test_edits_go_into_the_address_and_cannot_give_the_answer(client):
    fields = {"words": "cat cot dot", "title": "<i>Week 3", "instructions": "", "do": "update"}
    fields |= {"clue.cot": "Cots are for babies", "clue.dot": bundled.clues("en")["dot"]}
    address = client.post(ROUTE, data=fields).location
    page = client.get(address)
    assert "clue.dot" not in address and "&lt;i&gt;Week 3" in printed(page)
    assert clues_on(page) == ["___ are for babies", "A tiny round mark"]


def test_an_uploaded_lists_meanings_are_used_first(client):
    rows = "Word,Meaning\ncat,Our class pet\ncot,Where Baby Jo sleeps\ndot,A dot on a dice\n"
    words = upload(client, rows, "week.csv", kind="dictionary")
    page = sheet(client, dictionary=words, words="cat,dot")
    assert clues_on(page) == ["Where Baby Jo sleeps", "A ___ on a dice", "Our class pet"]
    assert "Our class pet" in words_on(client.get(f"/meaning?word=cat&dictionary={words}"))


def test_an_uploaded_list_is_joined_by_the_dictionarys_words(client):
    words = upload(client, "Word,Meaning\ncold,Brr\nwarm,Toasty\n", "week.csv", kind="dictionary")
    page = client.post(ROUTE, data={"make": "words", "words": "", "list": words, "clues": 1})
    page = client.get(page.location)
    assert [len(ladder) for ladder in ladders_on(page)] == [6]
    assert {"Brr", "Toasty"} <= set(clues_on(page))


def test_students_get_a_short_link_with_no_answers(app, client):
    address, student = share(client, words="cat cot dot dog"), app.test_client()
    page = student.get(address)
    assert re.fullmatch(r"/sheet\?id=\w{8}", address) and "A pet that barks" in words_on(page)
    assert not re.search(r"\b(cot|dot|dog)\b", page.text) and "Set-Cookie" not in page.headers
    assert student.get(f"{ROUTE}?sheet={address[-8:]}").status_code == 404
    marked = student.post(address, data={"r1-1": " COT", "r1-2": "hot"})
    assert verdicts(marked) == ["right", "wrong", ""] and "1 of 3 right" in words_on(marked)


def test_without_clues_any_real_ladder_is_right(client):
    address = share(client, pairs="cat dog")
    for second, third, marks in [
        ("cot", "cog", ["right", "right"]),
        ("cot", "dot", ["right", "right"]),
        ("cot", "hot", ["right", "wrong"]),
        ("dat", "cog", ["wrong", "wrong"]),
    ]:
        assert verdicts(client.post(address, data={"r1-1": second, "r1-2": third})) == marks


def test_only_its_owner_changes_or_deletes_a_saved_sheet(app, client):
    saved = client.post(ROUTE, data={"words": "cat,dog", "title": "Pets", "do": "save"}).location
    sheet_id, other = saved.rpartition("=")[2], app.test_client()
    assert link_on(client.get("/library"), "Pets") == saved
    students = share(client, sheet=sheet_id)
    for action in ["update", "share", "delete"]:
        change = {"sheet": sheet_id, "title": "Mine", "do": action}
        assert other.post(ROUTE, data=change).status_code == 403
    client.post(ROUTE, data={"sheet": sheet_id, "title": "Animals", "do": "update"})
    assert "Animals" in words_on(other.get(students)) and share(client, sheet=sheet_id) == students
    for _click in range(2):
        assert "deleted" in client.post(ROUTE, data={"sheet": sheet_id, "do": "delete"}).location
    assert other.get(students).status_code == 410


def test_with_uploads_off_nothing_is_saved_and_the_sheet_stays(client_with):
    page = client_with(uploads=False).post(ROUTE, data={"words": "cat,dog", "do": "save"})
    assert page.status_code == 403 and ladders_on(page)


@pytest.mark.parametrize(
    ("name", "words", "says"),
    [("spanish", "gato,rana", "Cambia una letra"), ("french", "jour,soir", "Change une lettre")],
)
def test_a_sheet_speaks_its_dictionarys_language(client, name, words, says):
    assert says in plain(printed(sheet(client, dictionary=name, words=words)))
    for start, end in bundled.dictionaries()[name].examples:
        assert ladders_on(client.get(f"/ladder?dictionary={name}&from={start}&to={end}"))


def test_accents_in_the_solver_and_the_game(client):
    assert ladders_on(client.get("/ladder?dictionary=french&from=pere&to=mere")) == [
        ["père", "mère"]
    ]
    assert link_on(client.get("/ladder?dictionary=french&from=fete&to=bête"), "fête")
    moved = client.get("/ladder/play?dictionary=french&from=bête&to=mère&word=fete")
    assert parse_qs(urlsplit(moved.location).query)["moves"] == ["fête"]


@pytest.mark.parametrize(
    ("query", "says"),
    [
        ("word=Chine", "backbone"),
        ("word=cake", "birthday"),
        ("word=geese", "a form of “goose”"),
        ("word=charr", "fish"),
        ("word=zzz", "no meaning for this word, and it is not in the dictionary"),
        ("word=pan&dictionary=spanish", "Bread"),
        ("word=azur&dictionary=spanish", "no meaning for this word."),
    ],
)
def test_meanings(client, query, says):
    assert says in words_on(client.get(f"/meaning?{query}"))


def test_a_ladders_words_and_a_morph_lead_to_their_meanings(client):
    ladder = client.get("/ladder?from=white&to=black")
    assert link_on(ladder, "chine") == "/meaning?word=chine"
    assert "sour green fruit" in words_on(
        client.get(link_on(client.get("/morphs?word=time"), "lime"))
    )


def test_hints_stay_in_the_score_and_the_result_has_no_spoilers(client):
    page = client.get("/ladder/play?from=cat&to=dog")
    for label in ["Hint", "Show the word", "cot", "Undo", "Hint", "Show the word", "cot"]:
        page = client.get(link_on(page, label), follow_redirects=True)
    assert "1 step, 4 hints" in words_on(page) and "matches the goal at letter 2" in page.text
    won = client.get("/ladder/play?from=cat&to=dog&moves=cot+cog&hints=4&hint=1&word=dog")
    result = re.search(r"<pre[^>]*>(.*?)</pre>", client.get(won.location).text, re.S)[1]
    assert result == "Wordwalk cat → dog\n3 steps, 5 hints, par 3\n⬜🟩⬜\n⬜🟩🟩\n🟩🟩🟩"


def test_the_home_page_shows_todays_puzzle(client):
    today = words_on(client.get(f"/ladder/play?day={date.today()}"))
    start, end = re.search(r"(\w+) → (\w+): par", today).groups()
    assert f"{start} →to {end}" in words_on(client.get("/"))


def test_the_form_chooses_random_puzzles_whose_words_have_clues(client):
    address = client.post(ROUTE, data={"make": "puzzles", "clues": 1, "words": "unused"}).location
    assert "clues=1" in address and "unused" not in address
    for seed in range(5):
        ladders = ladders_on(sheet(client, seed=seed, clues=1))
        assert ladders == ladders_on(sheet(client, seed=seed))
        assert len(ladders) == 8 and all(bundled.clues("en").keys() >= {*each} for each in ladders)


def test_the_solver_offers_every_dictionary(client):
    assert re.findall(r'<option value="(spanish|french)"', client.get("/ladder").text) == [
        "spanish",
        "french",
    ]


@pytest.mark.parametrize("clues", [1, 0])
@pytest.mark.parametrize(
    ("dictionary", "words"),
    [("english", LONG_A), ("english", "heard heart cat"), ("spanish", "madre padre casa gato")],
)
def test_a_student_writes_every_listed_word(client, dictionary, words, clues):
    page = sheet(client, words=words, dictionary=dictionary, clues=clues)
    written = [word for ladder in ladders_on(page) for word in ladder[1 : None if clues else -1]]
    assert set(words.split()) <= {*written, *gaps_on(page)}


def test_an_uploaded_lists_phrases_reach_the_sheet_with_their_meanings(client):
    table = "mot,traduction\nmaison,house\nsalle de bain,where you wash\nlit,bed\nporte,door\n"
    uploaded = upload(client, table, "mots.csv", "dictionary")
    page = sheet(client, list=uploaded, dictionary="french")
    assert "with 4 of your 4 words" in words_on(page)
    assert "salle de bain" in gaps_on(page) and "where you wash" in clues_on(page)
    uploaded = upload(
        client, "Autumn spellings\nbecause\nice cream\npeople\nFebruary", kind="dictionary"
    )
    assert gaps_on(sheet(client, list=uploaded)) == ["because", "people", "February", "ice cream"]


@pytest.mark.parametrize(
    "remark", ["Test on Friday!", "Please learn these at home, and bring your book back."]
)
def test_a_remark_in_a_list_is_not_set_as_words(client, remark):
    page = words_on(sheet(client, words=f"because\npeople\nCat, dog, pig.\n{remark}"))
    assert "with 5 of your 5 words" in page and f"Left out as a sentence: “{remark[:12]}" in page


def test_a_question_in_a_spanish_list_is_vocabulary(client):
    page = sheet(client, words="cuatro\nmesa\n¿Cómo te llamas?", dictionary="spanish")
    assert "cómo te llamas" in gaps_on(page) and "What is your name?" in clues_on(page)


@pytest.mark.parametrize("between", ["\n", ", "])
@pytest.mark.parametrize(
    "heading",
    [
        "Week Four - Words with the /ee/ sound spelt 'ie'",
        "Week Six - Some tricky ones",
        "Week beginning 3rd March: Words with /f/ spelled <ph>",
        "Summer 2 Spellings\nWeek commencing 5.6.24",
        "Autumn 1\nWeek 2 11.09.23\nSpelling pattern: oa, o-e\nRed Group",
    ],
)
def test_a_schools_headings_are_not_set_as_words(client, heading, between):
    words = ["because", "people", "February", "elephant"]
    page = sheet(client, words=f"{heading}\n{between.join(words)}")
    assert gaps_on(page) == words and not ladders_on(page)


def test_seasons_and_numbers_are_still_words(client):
    page = sheet(client, words="spring\nsummer\nweek\ntwo\nwords\ngroup")
    assert "with 6 of your 6 words" in words_on(page)


def test_missing_letters_always_leaves_one_out(client):
    assert clues_on(sheet(client, words="because\npeople\nx-y"))[-1] == "Use these letters: y"


def test_a_row_of_dots_leads_to_a_meaning(client):
    typed = (
        "Unit 4: En el zoo\nla naranja ….... an orange\nel avestruz (pl. avestruces)......ostrich"
    )
    page = sheet(client, words=typed, dictionary="spanish")
    assert gaps_on(page) == ["naranja", "avestruz"] and clues_on(page) == ["an orange", "ostrich"]


def practised(client, words, **fields):
    """The words that a list's sheet asks for: all but the top word of each ladder."""
    page = client.get("/ladder/worksheet", query_string={"words": words, **fields})
    return set(re.findall(r"Clue for “(.*?)”", page.text))


@pytest.mark.parametrize("words", ["cat, bat, hat, mat", "rain\npain\nmain", "light night sight"])
def test_every_word_of_a_rhyming_list_is_practised(client, words):
    assert practised(client, words) >= set(re.findall(r"\w+", words))


def test_a_teachers_own_ladder_is_kept_even_if_it_rhymes(client):
    assert practised(client, "cat → bat → hat") == {"bat", "hat"}


@pytest.mark.parametrize("line", ["Name: ____", "Name ______ Date: ______", "Name: ......"])
def test_a_line_to_write_on_is_no_puzzle(client, line):
    found = practised(client, f"{line}\nbecause _____\nfriend _____\npeople _____")
    assert found == {"because", "friend", "people"}


def test_spanish_names_keep_their_capitals(client):
    found = practised(
        client, "María, perro, Madrid, España, Buenos Aires, queso", dictionary="spanish"
    )
    assert found >= {"María", "perro", "Madrid", "España", "Buenos Aires"}
