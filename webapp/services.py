"""The parts of one running Wordwalk that all its pages share."""

from flask import Flask, current_app

from webapp.core.classroom.lessons.files import LessonFile
from webapp.core.classroom.lessons.report import LessonReport
from webapp.core.ladders.worksheets.handouts import Handout
from webapp.library.shelves import Library
from webapp.library.uploads import Uploads
from webapp.settings import Settings
from webapp.storage.access import Access
from webapp.storage.classes.lessons import ClassLessons
from webapp.storage.classes.seating import Classes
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
        self.reports = Documents(self.library.store, "report", LessonReport)
        self.classes = Classes(settings)
        self.class_lessons = ClassLessons(self.classes)
        self.access = Access(settings.data_dir)
        self.sign_ins = SignIns(self.access.database, settings.teacher_password)
        self.reach = Reach(settings.data_dir)
        if self.sign_ins.end_all_if_password_changed():
            self.class_lessons.disconnect_remotes()


def install(app: Flask, settings: Settings) -> None:
    app.extensions["wordwalk"] = Services(settings)
    app.before_request(lambda: services().classes.sweep())


def services() -> Services:
    found: Services = current_app.extensions["wordwalk"]
    return found
