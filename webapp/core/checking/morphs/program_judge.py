"""Judge what a 1-morphs program printed for a case."""

from functools import lru_cache

from webapp.core.checking.cases.case import Case, Fault
from webapp.core.checking.cases.dictionaries import graph_of
from webapp.core.checking.findings import NotMarked
from webapp.core.checking.morphs.file_judge import MorphsChecker
from webapp.core.checking.verdicts import Verdict


def judge_morphs(case: Case, output: str) -> Verdict:
    used_case_file = any(word in output.lower() for word in case.content.split()[:20])
    try:
        report = _checker(case.content)(output)
    except NotMarked as reason:
        return Verdict(doubt=str(reason), used_case_file=used_case_file)
    if report.ok:
        return Verdict(used_case_file=used_case_file)
    return Verdict(report.findings[0], Fault.BAD_ANSWER, used_case_file=used_case_file)


@lru_cache(maxsize=16)
def _checker(content: str) -> MorphsChecker:
    return MorphsChecker(graph_of(content))
