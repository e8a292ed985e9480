"""Find a program's output among the files that a student hands in, and mark it."""

from collections.abc import Callable

from webapp.core.checking.course_sites.submissions import Submission, is_source_code
from webapp.core.checking.findings import NoOutput, NotMarked, Report
from webapp.core.checking.marks import Mark
from webapp.core.checking.other_files import A_PROGRAM, is_kit_licence
from webapp.core.errors import InputError, quoted
from webapp.core.reading import SourceFile
from webapp.core.reading.archives import is_zip
from webapp.core.reading.decoding import decode
from webapp.core.reading.formats.pdf import is_pdf

Checker = Callable[[str], Report]
DocumentReader = Callable[[SourceFile], str]

_DOCUMENTS = (".docx", ".odt", ".pdf", ".rtf", ".html", ".htm")


def text_of(file: SourceFile, read_document: DocumentReader) -> str:
    """Return a file's text. Plain text is not cleaned: a stray carriage return may be the bug."""
    is_document = file.name.lower().endswith(_DOCUMENTS) or is_zip(file.data) or is_pdf(file.data)
    return read_document(file) if is_document else decode(file).text


def with_allowances(allowances: str, check: Checker) -> Checker:
    """A checker that calls nothing wrong if the assignment allows more than `check` knows of."""

    def checked(output: str) -> Report:
        report = check(output)
        if allowances and not report.ok:
            raise NotMarked(
                f"{report.findings[0].what} This page cannot tell whether the assignment's "
                f"setting {quoted(allowances)} excuses that, so mark it by hand."
            )
        return report

    return checked


def mark_output(submission: Submission, check: Checker, read_document: DocumentReader) -> Mark:
    """Check all of a student's files that hold output, as if they were one."""
    student, outputs, marks = submission.student, [], []
    problem = "There is no output here. Hand in what the program prints, as a .txt file."

    def mark(output: str) -> Mark:
        try:
            return Mark(student, check(output))
        except NoOutput:
            raise
        except NotMarked as reason:  # it is output, so it counts, though it is unclear alone
            return Mark.without_points(student, reason)

    try:
        for file in submission.load():
            try:
                if is_source_code(file):
                    raise NoOutput(A_PROGRAM)
                if not is_kit_licence(file.name):
                    output = text_of(file, read_document)
                    marks.append(mark(output))
                    outputs.append(output)
            except InputError as error:
                problem = str(error)
        if len(outputs) > 1:
            return mark("\n\n".join(outputs))
    except InputError as error:
        return Mark(student, None, str(error))
    return marks[0] if marks else Mark(student, None, problem)
