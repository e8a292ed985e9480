"""Who is a teacher, and who may use each route that takes a post."""

from enum import Enum, auto

from flask import Flask, request

from webapp.library.uploads import Uploads
from webapp.services import services
from webapp.web.limits import UploadLimit, limits
from webapp.web.visitor import owner

TEACHER_COOKIE = "wordwalk_teacher"


class Role(Enum):
    TEACHER = auto()
    STEERING = auto()  # a teacher, or the phone that a teacher has paired with a class
    UPLOADING = auto()  # a teacher or, on a server with no password, a student too
    ANYONE = auto()
    DEPENDS = auto()  # on what is posted, so the view calls require_teacher itself


# A route that is missing from here needs a teacher, and fails a test.
WHO_MAY_POST = {
    "library.add_text": Role.UPLOADING,
    "library.add_dictionary": Role.UPLOADING,
    "library.rename": Role.UPLOADING,
    "library.reread": Role.UPLOADING,
    "library.language": Role.UPLOADING,
    "library.downloads": Role.UPLOADING,
    "library.delete": Role.UPLOADING,
    "library_correcting.correct": Role.UPLOADING,
    "library_students.room": Role.TEACHER,
    "library_backups.restore": Role.TEACHER,
    "class_board.door": Role.TEACHER,
    "class_board.start": Role.TEACHER,
    "class_board.reveal": Role.TEACHER,
    "class_board.students": Role.TEACHER,
    "class_board.end": Role.TEACHER,
    "class_editing.create": Role.TEACHER,
    "class_editing.change": Role.TEACHER,
    "class_editing.step": Role.TEACHER,
    "class_editing.delete": Role.TEACHER,
    "class_giving.start": Role.TEACHER,
    "class_preview.preview": Role.TEACHER,
    "class_classes.classes": Role.TEACHER,
    "class_classes.rename": Role.TEACHER,
    "class_classes.delete": Role.TEACHER,
    "class_seats.seats": Role.TEACHER,
    "class_seats.seat": Role.TEACHER,
    "class_seats.cards": Role.TEACHER,
    "class_seats.confirm": Role.TEACHER,
    "code_mark_all.mark": Role.TEACHER,
    "class_remote.pair": Role.TEACHER,
    "class_giving.move": Role.STEERING,
    "class_remote.show_answer": Role.STEERING,
    "ladder_sheets.worksheet": Role.DEPENDS,  # making a sheet is open, and saving one is not
    "code_check.output": Role.DEPENDS,  # one's own work is open, and a class's is not
    # A student's part in a class.
    "class_board.leave": Role.ANYONE,
    "class_joining.join": Role.ANYONE,
    "class_joining.seat": Role.ANYONE,
    "class_joining.who": Role.ANYONE,
    "class_joining.open_activity": Role.ANYONE,
    "class_phone.answer": Role.ANYONE,
    "class_giving.move_alone": Role.ANYONE,
    "class_coding.hand_in": Role.ANYONE,
    "class_coding.save_draft": Role.ANYONE,
    "code_lab.result": Role.ANYONE,
    # These store nothing.
    "ladder_pairs.table": Role.ANYONE,
    "ladder_pairs.table_file": Role.ANYONE,
    "ladder_sheets.for_students": Role.ANYONE,
    "unmasking.switch": Role.ANYONE,  # its cookie counts only for a teacher or an owner
    "writer_chat.chat": Role.ANYONE,
    "writer_scoring.surprise": Role.ANYONE,
    "writer_scoring.author": Role.ANYONE,
    # These need a secret of their own. A library's key does not make anyone a teacher.
    "class_remote.connect": Role.ANYONE,
    "library_key.enter": Role.ANYONE,
    "library_key.set_aside": Role.ANYONE,
    "library_key.replace": Role.ANYONE,
    "library_key.forget": Role.ANYONE,
    "teacher.sign_in": Role.ANYONE,
    "teacher.sign_out": Role.ANYONE,
}


class TeacherNeeded(Exception):
    """Only a teacher may do this. It is no InputError, so a view's `show` does not catch it."""


def install(app: Flask) -> None:
    app.before_request(_check_role)
    for function in (is_signed_in, is_teacher, may_upload, uploads):
        app.add_template_global(function)


def is_signed_in() -> bool:
    """Whether this browser has opened a sign-in link or given the password."""
    token = request.cookies.get(TEACHER_COOKIE)
    return bool(token and token in services().sign_ins)


def is_teacher() -> bool:
    """Whether this browser is signed in, or no other device could have sent the request."""
    settings = services().settings
    return (settings.is_private and not settings.teacher_password) or is_signed_in()


def may_upload() -> bool:
    return not services().settings.teacher_password or is_teacher()


def uploads() -> Uploads:
    """The teachers' uploads or the students', whichever this browser's belong with."""
    return services().uploads if _has_teachers_room() else services().students_uploads


def upload_limit() -> UploadLimit:
    return limits().uploads if _has_teachers_room() else limits().students_uploads


def _has_teachers_room() -> bool:
    own = services().access.own_library()
    return is_teacher() or bool(own and own == owner())


def require_teacher() -> None:
    if not is_teacher():
        raise TeacherNeeded


def _is_paired() -> bool:
    return bool(services().classes.with_remote(owner()))


def _check_role() -> None:
    if request.method in ("GET", "HEAD", "OPTIONS") or not request.endpoint:
        return
    role = WHO_MAY_POST.get(request.endpoint, Role.TEACHER)
    if (
        role is Role.TEACHER
        or (role is Role.STEERING and not _is_paired())
        or (role is Role.UPLOADING and not may_upload())
    ):
        require_teacher()
