"""Give and make lessons as browsers would, without one."""

import html
import re

from tests.views.classroom.classes import Student, code_on, hidden_fields, rows_of
from tests.views.pages import id_of, words_on


class Giver:
    def __init__(self, app, lesson="shortest", client=None, **options):
        self.app, self.client = app, client or app.test_client()
        self.client.get("/lessons")
        data = {"lesson": lesson, **options}
        started = self.client.post("/lesson/start", data=data, follow_redirects=True)
        assert started.status_code == 200, words_on(started)
        self.code = code_on(
            started.text.partition('id="main"')[2] if options.get("homework") else started.text
        )

    def screen(self):
        return self.client.get("/class", follow_redirects=True)

    def press(self, action="next", times=1):
        for _ in range(times):
            revision = hidden_fields(self.screen().text)["revision"]
            self.client.post("/class/step", data={"do": action, "revision": revision})
        return words_on(self.screen())

    def students(self, count):
        return [Student(self.app, self.code) for _ in range(count)]

    def report(self):
        return rows_of(self.client.get(f"/class/report.csv?code={self.code}").data)


class Maker:
    def __init__(self, app, copy="", client=None):
        self.client = client or app.test_client()
        self.id = id_of(self.client.post("/lessons", data={"lesson": copy}))

    def page(self):
        return self.client.get(f"/lesson?lesson={self.id}")

    def post(self, route="/lesson", **values):
        key = {"lesson": self.id, "revision": hidden_fields(self.page().text)["revision"]}
        return self.client.post(route, data=key | values, follow_redirects=True)

    def add(self, kind, **values):
        return self.post("/lesson/step", kind=kind, **values)

    def exported(self):
        return self.client.get(f"/lesson/export?lesson={self.id}").json

    def titles(self):
        return [step["title"] for step in self.exported()["steps"]]


def poll(client, page):
    """What a page's script is told when it asks for news."""
    address = html.unescape(re.search(r'data-poll="([^"]*)"', page.text)[1])
    return client.get(address, headers={"HX-Request": "true"})
