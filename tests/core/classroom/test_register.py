"""A register gives its names, and nothing else about its students."""

import pytest

from webapp.core.classroom.register import read_register
from webapp.core.errors import InputError


@pytest.mark.parametrize(
    ("pasted", "names"),
    [
        ("\ufeffName\r\nAnn Lee\r\n\r\n  Bo   Ng \r\n", ["Ann Lee", "Bo Ng"]),
        ("Last name,First name\nLee, Ann", ["Lee Ann"]),
        ("1\tLee\tAnn\n2) Zoe\u0308", ["Lee Ann", "Zoë"]),
        ("Sam Lee\nSam Lee\n李明\n007", ["Sam Lee", "Sam Lee", "李明", "007"]),
        ("No.\tSurname\tFirst name\n1\tLee\tAnn", ["Lee Ann"]),
        ("Pupil\tSex\tNeeds\nAnn Lee\tF\tDyslexia\nBo Ng\tM", ["Ann Lee", "Bo Ng"]),
        ("Surname\tForename\n1\tLee\tAnn", ["Lee Ann"]),
        ("Lee\tAnn\t12/03/2012\tann@example.org\nTable 4\t", ["Lee Ann", "Table 4"]),
        ('"Name","Email"\n"Lee, Ann","ann@example.org"', ["Lee, Ann"]),
        ("Ann Lee <ann@example.org>\nBo Ng, bo@example.org", ["Ann Lee", "Bo Ng"]),
        ("Last name\tFirst\nLee\tAnn", ["Lee Ann"]),
        ("Last\tJo\nLee\tAnn", ["Last Jo", "Lee Ann"]),
        ("García López, Ana María\nAnn Lee, 20417", ["García López, Ana María", "Ann Lee"]),
        ("Given\tMoyo\nAnn\tLee", ["Given Moyo", "Ann Lee"]),
        ("Sam Lee (B)\nSam Lee 2\nSEN, Mary-Jo", ["Sam Lee (B)", "Sam Lee 2", "SEN, Mary-Jo"]),
        ("Naomi Student\nName", ["Naomi Student", "Name"]),
    ],
)
def test_a_register_as_people_paste_it(pasted, names):
    assert read_register(pasted) == names


@pytest.mark.parametrize(
    "pasted",
    [
        'Name\tNotes\nAnn Lee\t"Nut allergy\nPen in office"',
        'Student,ID,Notes\n    Points Possible,,\nAnn Lee,12,"asthma,inhaler; sits in front"',
        "Class list: 9B\t\t\nTeacher: Mr Jones\t\t\nName\tSex\tSEN\nAnn Lee\tF\tK\nTotal: 1\t\t",
        "Class list 9B\nSurname Forename\tGender\nAnn Lee\tF",
        "Legal Forename\tPreferred Forename\tLegal Surname\tPreferred Surname\nAl\tAnn\tLee\t",
        "Full Name\tFirst Name\tLast Name\nAnn Lee\tAnn\tLee",
        "Name\tPreferred name\nAnnabel Lee\tAnn Lee",
        "Student_Number\tLastFirst\tGender\n123\tAnn Lee\tF",
        "Email,First_Name,Last_Name,Parent Name\na@example.org,Ann,Lee,Jo Lee",
        "First Name,Last Name,Essay\nDate,,1 Sep 2026\nPoints,,9\nClass average,,8\nAnn,Lee,8",
        "Name, Gender, DOB\nAnn Lee, F, 01/02/2011",
        "Forename(s)\tSurname\nAnn\tLee",
        "Student's name\tHouse\nAnn Lee\tOak",
        "Prénom;Nom;Sexe\nAnn;Lee;F",
        "Nombre\tApellidos\nAnn\tLee",
        "Name\tSex\nAnn Lee\tF\n\nMales: 0 Females: 1\nPrinted: 01/09/2026",
        'Student,ID\nAnn Lee,1\n"Student, Test",2',
        "Class list 9B\nTeacher: Mr Jones\nName\nAnn Lee\nTotal: 1",
    ],
)
def test_a_school_systems_export_gives_the_name_alone(pasted):
    assert read_register(pasted) == ["Ann Lee"]


@pytest.mark.parametrize(
    "pasted",
    [
        "Lee\tAnn\tDyslexia\nNg\tBo",
        "Ann Lee\tDyslexia\nBo Ng\t",
        "Ann\tF\nBo\tM",
        "Ann Lee\tStudent\nBo Ng\tStudent",
        "Ann Lee, F, 01/02/2011",
        "1 LEE, Ann F 01/02/2011 9B",
        "Name,Notes\nAnn Lee,asthma,inhaler",
        "Ann Lee <ann@example.org>; Bo Ng <bo@example.org>",
        "Ann Lee, Bo Ng, Cy Oh",
        "Name Form Needs\nAnn Lee 9B Dyslexia",
        "Ann Lee      Dyslexia\nBo Ng",
        "Lee, Ann     Dyslexia\nNg, Bo",
        "Ann Lee (SEN)\nBo Ng",
        "Ann Lee - asthma\nBo Ng",
        "Ann Lee: asthma\nBo Ng",
        "Name,Form\nAnn Lee [EAL],9B",
        "Teacher: Mr Jones\nAnn Lee",
        '"Ann Lee\nBo Ng',
        pytest.param('"' + "Ann Lee\n" * 20_000, id="an unclosed quotation mark in a long list"),
    ],
)
def test_a_register_that_may_have_more_than_names_is_not_guessed_at(pasted):
    with pytest.raises(InputError, match="cannot tell which part"):
        read_register(pasted)
