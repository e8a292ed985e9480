"""The parts of one running Wordwalk that all its pages share."""

from flask import Flask, current_app

from webapp.core.classroom.lessons.files import LessonFile
from webapp.core.ladders.worksheets.handouts import Handout
from webapp.library.shelves import Library
from webapp.library.uploads import Uploads
from webapp.settings import Settings
from webapp.storage.access import Access
from webapp.storage.classes.activities import Activities
from webapp.storage.classes.classes import Classes
from webapp.storage.classes.kept_reports import move_kept_reports
from webapp.storage.classes.lab_work import LabWork
from webapp.storage.classes.markbooks import Markbooks
from webapp.storage.classes.rounds import Rounds
from webapp.storage.classes.seats import Seats
from webapp.storage.classes.sittings import Sittings
from webapp.storage.documents import Documents
from webapp.storage.reach import Reach
from webapp.storage.sign_ins import SignIns


class Services:
    """Opens the data folder that the settings name."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.library = Library(settings)
        self.uploads = Uploads(self.library)
        self.students_uploads = Uploads(self.library, for_students=True)
        self.sheets = Documents(self.library.store, "sheet", Handout)
        self.lessons = Documents(self.library.store, "lesson", LessonFile)
        self.classes = Classes(settings)
        self.seats = Seats(self.classes.database, settings.class_players)
        self.sittings = Sittings(self.classes.database)
        self.activities = Activities(self.classes.database, settings.classes)
        self.rounds = Rounds(self.classes.database)
        self.lab_work = LabWork(self.classes.database)
        self.markbooks = Markbooks(self.classes.database)
        move_kept_reports(self.library.store, self.classes)
        self.access = Access(settings.data_dir)
        self.sign_ins = SignIns(self.access.database, settings.teacher_password)
        self.reach = Reach(settings.data_dir)
        if self.sign_ins.end_all_if_password_changed():
            self.classes.disconnect_remotes()


def install(app: Flask, settings: Settings) -> None:
    app.extensions["wordwalk"] = Services(settings)
    app.before_request(lambda: services().classes.sweep())


def services() -> Services:
    found: Services = current_app.extensions["wordwalk"]
    return found
