"""Marks as text, JSON, a CSV and Gradescope's results."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict

from webapp.core.checking.findings import CaseResult, Finding, Outcome, Report
from webapp.core.checking.marks import Mark, tally
from webapp.core.csv_files import csv_file
from webapp.core.errors import shorten
from webapp.core.words import display_width

MOST_FINDINGS_SHOWN = 20


def as_csv(marks: Sequence[Mark], out_of: float) -> bytes:
    rows: list[Sequence[object]] = [
        ["student", "outcome", "level", "points", "out of", "findings", "remark"]
    ]
    for each in marks:
        points = _points(each, out_of)
        count = len(each.report.findings) if each.report else ""
        row = [each.student, each.outcome, each.level, points, f"{out_of:g}", count, each.remark]
        rows.append(row)
    return csv_file(rows)


def as_table(marks: Sequence[Mark], out_of: float) -> str:
    """A class's marks in columns, for a console."""
    rows = [["Student", "Result", "Level", "Points", "Remark"]]
    for each in marks:
        remark = " ".join(each.remark.split())[:160]
        student = shorten(each.student).replace("\n", " ")
        rows.append([student, each.outcome, each.level, _points(each, out_of), remark])
    if not any(each.level for each in marks):
        rows = [cells[:2] + cells[3:] for cells in rows]
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(_padded, cells, widths)).rstrip() for cells in rows]
    return "\n".join([*lines, "", f"{tally(marks)}."])


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - display_width(cell))


def _points(mark: Mark, out_of: float) -> str:
    earned = mark.points(out_of)
    return "" if earned is None else f"{earned:g}"


def as_json(mark: Mark, out_of: float) -> dict[str, object]:
    report = mark.report
    answer: dict[str, object] = {
        "student": mark.student,
        "ok": mark.outcome is Outcome.RIGHT,
        "outcome": mark.outcome,
    }
    if mark.cases:
        answer["cases"] = list(map(asdict, mark.cases))
    if not report:
        return answer | {"findings": [], "unreadable": mark.problem, **mark.repeat}
    if mark.level:
        answer["level"] = mark.level
    if report.pairs:
        answer["pairs"] = [
            {"from": p.start, "to": p.end, "level": str(p.level)} for p in report.pairs
        ]
    findings = [_finding_as_json(finding) for finding in report.findings]
    points = mark.points(out_of)
    return answer | {
        "findings": findings,
        "summary": report.summary,
        "notes": report.notes,
        "points": points,
    }


def _finding_as_json(finding: Finding) -> dict[str, object]:
    fields: dict[str, object] = {
        "message": finding.message,
        "cause": finding.cause and finding.cause.name.lower(),
        "line": finding.line,
        "ladder": finding.ladder,
        "better": finding.better,
        **finding.repeat,
    }
    return {name: value for name, value in fields.items() if value}


def as_text(mark: Mark) -> str:
    """The mark as a console or Gradescope shows it."""
    if mark.report:
        lines = _report_lines(mark.report)
    else:
        lines = [f"Not marked. {mark.problem}", *_repeat_lines(mark.repeat)]
    if mark.cases:
        lines += ["", "Cases:", *map(_case_line, mark.cases)]
    return "\n".join(lines)


def _case_line(case: CaseResult) -> str:
    return f"  {case.outcome:10}  {case.name}" + (f": {case.remark}" if case.remark else "")


def _repeat_lines(repeat: Mapping[str, str]) -> list[str]:
    return [f"  {name.capitalize()}: {_shown(value)}" for name, value in repeat.items()]


def _report_lines(report: Report) -> list[str]:
    level = "" if report.level is None else f" Level: {report.level}."
    lines = [f"{'All right' if report.ok else 'Wrong'}. {report.summary}{level}"]
    for finding in report.findings[:MOST_FINDINGS_SHOWN]:
        lines += ["", f"Line {finding.line}: {finding.what}" if finding.line else finding.what]
        details = [finding.cause.sentence] if finding.cause else []
        if finding.ladder:
            words = [
                f"[{w}]" if at == finding.broken_at else w for at, w in enumerate(finding.ladder)
            ]
            details.append(f"Printed: {' → '.join(words[:30])}{' …' if words[30:] else ''}")
        details += [f"Right:   {' → '.join(ladder)}" for ladder in finding.better]
        if finding.excerpt:
            details.append("Printed: {} [{}]".format(*finding.excerpt))
        lines += [*(f"  {detail}" for detail in details), *_repeat_lines(finding.repeat)]
    if more := report.findings[MOST_FINDINGS_SHOWN:]:
        lines += ["", f"And {len(more):,} more."]
    return [*lines, *(f"\nNote: {note}" for note in report.notes)]


def _shown(value: str) -> str:
    """Line breaks and tabs are often the point of a case, so they are spelt out."""
    return value if value.isprintable() else repr(value)


def as_gradescope(mark: Mark, out_of: float) -> dict[str, object]:
    """The first test carries the mark and the whole report, and each case follows it.

    Gradescope needs a score, so work that is not marked has 0, and no status.
    """
    score, output = mark.points(out_of) or 0, as_text(mark)
    whole = _test("Wordwalk check", mark.outcome, output) | {"score": score, "max_score": out_of}
    return {
        "score": score,
        "output": output.partition("\n")[0],
        # Without these, what a student's program printed would be shown as HTML.
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text"),
        "tests": [whole, *(_test(case.name, case.outcome, case.remark) for case in mark.cases)],
    }


def _test(name: str, outcome: Outcome, output: str) -> dict[str, object]:
    test: dict[str, object] = {"name": name, "output": output, "output_format": "text"}
    if outcome is Outcome.NOT_MARKED:
        return test | {"name": f"{name} (not marked)"}
    return test | {"status": "passed" if outcome is Outcome.RIGHT else "failed"}
