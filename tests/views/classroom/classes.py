"""Play in a class as browsers would, without one."""

import csv
import html
import io
import re

from tests.views.pages import id_of, words_on


def hidden_fields(markup):
    pairs = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', markup)
    return {name: html.unescape(value) for name, value in pairs}


def poll_address(markup):
    return html.unescape(re.search(r'data-poll="([^"]*)"', markup)[1])


def code_on(markup):
    return re.search(r'class="class-code">([^<]*)', markup)[1].replace(" ", "")


def rows_of(table):
    return list(csv.DictReader(io.StringIO(table.decode("utf-8-sig"))))


def sign_in_link(app):
    return f"/teacher/link?secret={app.extensions['wordwalk'].sign_ins.new_link()}"


def signed_in(app, client=None):
    """A browser of this computer's teacher."""
    client = client or app.test_client()
    assert client.get(sign_in_link(app)).status_code == 303
    return client


def paired_phone(teacher):
    phone = teacher.application.test_client()
    key = re.search(r"connect\?key=(\w+)", teacher.post("/class/pair").text)[1]
    phone.get("/class/connect"), phone.post("/class/connect", data={"key": key})
    assert phone.get("/class/remote").status_code == 200
    return phone


class Teacher:
    def __init__(self, app, client=None):
        self.app, self.client = app, client or app.test_client()
        if not (client or app.extensions["wordwalk"].settings.is_private):
            signed_in(app, self.client)
        self.client.get("/class")
        assert self.client.post("/class").status_code == 303
        self.code = code_on(self.client.get("/class").text)

    def board(self):
        return words_on(self.client.get("/class"))

    def start(self, **values):
        reply = self.client.post("/class", data=values)
        assert reply.status_code == 303, words_on(reply)

    def press(self, label):
        forms = re.findall(
            r'<form [^>]*action="([^"]*)"(.*?)</form>', self.client.get("/class").text, re.S
        )
        action, form = next(each for each in forms if label in each[1])
        assert self.client.post(action, data=hidden_fields(form)).status_code == 303
        return action, hidden_fields(form)

    def results(self):
        return rows_of(self.client.get("/class/results.csv").data)

    def students(self, count):
        return [Student(self.app, self.code) for _ in range(count)]


class Student:
    def __init__(self, app, code, client=None):
        self.client = client or app.test_client()
        self.client.get("/class/join")
        self.joined = self.client.post("/class/join", data={"code": code, "new": 1})

    def page(self):
        return self.client.get("/class/play")

    @property
    def name(self):
        return re.search(r'id="student-name">([^<]*)', self.page().text)[1]

    def send(self, **values):
        data = hidden_fields(self.page().text) | values
        return self.client.post("/class/play", data=data, follow_redirects=True)

    def sit(self, **way_in):
        """Take a seat in a named class: by its `words`, or a new one with a `name`."""
        page = self.client.get(self.joined.location)
        data = hidden_fields(page.text) | way_in
        self.seated = self.client.post("/class/seat", data=data, follow_redirects=True)
        return self

    def insist(self, name):
        """Type a name that the class has already, and take a seat of one's own all the same."""
        asked = self.sit(name=name).seated
        assert "a seat of my own" in asked.text
        return self.sit(**hidden_fields(asked.text))

    @property
    def names_offered(self):
        page = self.client.get(self.joined.location).text
        return [
            html.unescape(name)
            for name in re.findall(r'<button [^>]*name="name" value="([^"]*)', page)
        ]

    def pick(self, name):
        assert name in self.names_offered
        return self.sit(name=name)

    @property
    def words(self):
        return re.search(r'id="secret-words">([^<]*)', self.page().text)[1]

    def says(self, answer, **more):
        """Answer the question "Is this you?"."""
        data = {"answer": answer, **more}
        return self.client.post("/class/who", data=data, follow_redirects=True)

    def open(self, title):
        """Open something from the Class page, and say that the seat is theirs if asked."""
        listed = self.client.get("/class").text.split("<li>")[1:]
        form = hidden_fields(next(each for each in listed if title in each).split("</li>")[0])
        self.client.post("/class/open", data=form)
        if "Is this you?" in self.page().text:
            self.says("yes")
        return self

    def go(self, step):
        return self.client.post("/class/homework", data={"step": step}, follow_redirects=True)

    def climb(self, words):
        return [self.send(word=word) for word in words.split()][-1]


class Term:
    """A class with a name, and its teacher."""

    def __init__(self, app, name="9B", roster="", client=None):
        self.app, self.client = app, client or app.test_client()
        self.client.get("/classes")
        self.code = id_of(self.client.post("/classes", data={"name": name, "roster": roster}))

    def get(self, page, **values):
        return self.client.get(page, query_string={"class": self.code, **values})

    def post(self, page, **values):
        return self.client.post(page, data={"class": self.code, **values}, follow_redirects=True)

    def arrival(self, client=None):
        return Student(self.app, self.code, client)

    def seat_ids(self):
        listed = re.findall(r'seat=(\d+)[^>]*auto">([^<]*)</a>', self.get("/classes/seats").text)
        return [(html.unescape(name), number) for number, name in listed]

    def seat(self, name):
        return dict(self.seat_ids())[name]

    def confirm(self):
        """Confirm everyone whom the Students page offers."""
        ticked = re.findall(r'name="seat" value="(\d+)" checked', self.get("/classes/seats").text)
        return self.post("/classes/confirm", seat=ticked)

    def cards(self):
        return re.findall(r'class="secret-words">([^<]*)', self.post("/classes/cards").text)

    def activity_ids(self):
        return sorted(set(re.findall(r"activity=(\d+)", self.get("/classes").text)), key=int)

    def markbook(self):
        return [list(row.values()) for row in rows_of(self.get("/classes/markbook.csv").data)]
