"""Hand all that one owner has to another. Doing it twice does no harm, so a retry finishes it."""

from webapp.storage.classes.activities import close
from webapp.storage.classes.classes import Classes
from webapp.storage.store import Store


def merge(store: Store, classes: Classes, old: str, new: str, to_a_teacher: bool) -> bool:
    """Return whether both had a class running, so that one had to be ended."""
    owners = {"old": old, "new": new}
    store.hand_over(old, new, to_a_teacher)
    with classes.database.writing(durable=True) as db:
        db.execute("UPDATE classes SET teacher = :new WHERE teacher = :old", owners)
        db.execute("UPDATE classes SET remote = :new WHERE remote = :old", owners)
        # Where both have a seat in one class, the new owner's is the one that stays in use.
        db.execute("UPDATE OR IGNORE sittings SET browser = :new WHERE browser = :old", owners)
        # A teacher has one board. It goes to the class that has students, or else the latest used.
        spare = db.execute(
            """SELECT activities.id FROM activities JOIN classes ON classes.id = class
            WHERE teacher = :new AND on_board
            ORDER BY class IN (SELECT class FROM seats) DESC, activities.used DESC""",
            owners,
        ).fetchall()[1:]
        for (activity,) in spare:
            close(db, activity)
        return bool(spare)
