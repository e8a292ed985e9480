"""The inputs that a program is tried on: some made for one bug each, some random, some real."""

from webapp.core.checking.assignment import Assignment
from webapp.core.checking.cases import dictionaries, texts
from webapp.core.checking.cases.case import Case
from webapp.core.checking.cases.chance import random_cases

__all__ = ["Case", "full_size_cases", "random_cases", "small_cases"]


def small_cases(assignment: Assignment) -> list[Case]:
    """The cases that the assignment asks for, in the kit's order. The plainest comes first."""
    make = texts.small_cases if assignment.task == "writer" else dictionaries.small_cases
    return [case for case in make(assignment) if case.needs not in assignment.ignore]


def full_size_cases(
    assignment: Assignment, content: str, pairs: list[tuple[str, str]]
) -> list[Case]:
    """Cases on a real dictionary or text. Without `pairs`, some are chosen from the dictionary."""
    if assignment.task == "writer":
        return [texts.full_size_case(assignment, content)]
    return dictionaries.full_size_cases(assignment, content, pairs)
