"""Which of a class's seats belong to the names on its register, and which share a name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from webapp.core.classroom.names import name_key
from webapp.core.classroom.records import Seat


def with_claims(seats: Sequence[Seat]) -> list[Seat]:
    """The seats, with each unused one of the register replaced by those that claim its name."""
    claimants: dict[int, list[Seat]] = defaultdict(list)
    for namesakes in _by_name(seats):
        unused = [seat for seat in namesakes if seat.is_free]
        taken = [seat for seat in namesakes if unused and not seat.register_place]
        for number, seat in enumerate(taken):
            claim = unused[number % len(unused)]
            claimants[claim.id].append(replace(seat, claim=claim))
    moved = {seat.id for group in claimants.values() for seat in group}
    return [each for seat in seats if seat.id not in moved for each in claimants[seat.id] or [seat]]


def names_to_pick(seats: Iterable[Seat]) -> list[str]:
    """The register's names that have no card, and no student whom the teacher has confirmed."""
    entries = (seat.claim or seat for seat in seats if not seat.removed)
    return list(dict.fromkeys(entry.name for entry in entries if entry.is_free))


def is_in_use(name: str, seats: Iterable[Seat]) -> bool:
    """Whether the class has this name, and every seat with it has a student or a card."""
    namesakes = [seat for seat in seats if name and name_key(seat.name) == name_key(name)]
    return bool(namesakes) and not any(seat.is_free and not seat.removed for seat in namesakes)


def sharing_a_name(seats: Iterable[Seat]) -> set[int]:
    return {seat.id for namesakes in _by_name(seats) if len(namesakes) > 1 for seat in namesakes}


def in_dispute(seats: Iterable[Seat]) -> list[list[Seat]]:
    """Each set of seats that share a name, unless the register or the teacher accounts for them."""
    disputes = []
    for namesakes in _by_name(seats):
        places = {(seat.claim or seat).register_place for seat in namesakes} - {0}
        is_unproved = any(seat.is_self_taken and not seat.register_place for seat in namesakes)
        if is_unproved and len(namesakes) > max(len(places), 1):
            disputes.append(namesakes)
    return disputes


def to_confirm(seats: Sequence[Seat]) -> list[Seat]:
    """The seats that claim a name on the register, and are the only ones to."""
    disputed = {seat.id for namesakes in in_dispute(seats) for seat in namesakes}
    return [seat for seat in seats if seat.claim and seat.id not in disputed]


def _by_name(seats: Iterable[Seat]) -> list[list[Seat]]:
    by_name = defaultdict(list)
    for seat in seats:
        if seat.name and not seat.removed:
            by_name[name_key(seat.name)].append(seat)
    return list(by_name.values())
