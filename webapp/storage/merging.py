"""Hand all that one owner has to another. Doing it twice does no harm, so a retry finishes it."""

from webapp.storage.classes.seating import Classes
from webapp.storage.store import Store


def merge(store: Store, classes: Classes, old: str, new: str, to_a_teacher: bool) -> bool:
    """Return whether both had a class running, so that one had to be ended."""
    owners = {"old": old, "new": new}
    store.hand_over(old, new, to_a_teacher)
    with classes.database.writing(durable=True) as db:
        db.execute("UPDATE classes SET teacher = :new WHERE teacher = :old", owners)
        db.execute("UPDATE classes SET remote = :new WHERE remote = :old", owners)
        # Where both have a seat in one class, the new owner's is the one that stays in use.
        db.execute("UPDATE OR IGNORE students SET browser = :new WHERE browser = :old", owners)
        # A teacher has one board. It goes to the class that has students, or else the latest used.
        ended = db.execute(
            """UPDATE classes SET ended = 1, revision = revision + 1 WHERE id IN (
                SELECT id FROM classes WHERE teacher = :new AND NOT (ended OR homework)
                ORDER BY id IN (SELECT class FROM students) DESC, used DESC LIMIT -1 OFFSET 1)""",
            owners,
        )
        return ended.rowcount > 0
