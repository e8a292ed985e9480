"""The tables that hold classes, as each release has changed them."""

FILE_NAME = "classes.sqlite3"

# Seats and activities. Until then a class had one lesson or homework, and a student was a browser.
_SEATS = [
    *(
        f"ALTER TABLE {table} RENAME TO old_{table}"
        for table in ("classes", "rounds", "answers", "hand_ins")
    ),
    """CREATE TABLE classes (
        id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE, key TEXT NOT NULL UNIQUE,
        teacher TEXT NOT NULL, name TEXT NOT NULL, is_quick INTEGER NOT NULL,
        asks_names INTEGER NOT NULL, used REAL NOT NULL, door_closed INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0, remote_key TEXT, remote TEXT,
        kept_report TEXT UNIQUE)""",
    """CREATE TABLE seats (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, alias TEXT NOT NULL,
        name TEXT NOT NULL, words TEXT NOT NULL DEFAULT '', on_register INTEGER NOT NULL DEFAULT 0,
        is_free INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0,
        absent INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0,
        UNIQUE (class, alias))""",
    """CREATE TABLE activities (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, title TEXT NOT NULL,
        date TEXT NOT NULL, homework INTEGER NOT NULL DEFAULT 0, began REAL NOT NULL,
        used REAL NOT NULL, on_board INTEGER NOT NULL DEFAULT 0, closed INTEGER NOT NULL DEFAULT 0,
        steps INTEGER NOT NULL DEFAULT 0, step INTEGER NOT NULL DEFAULT 0,
        round INTEGER NOT NULL DEFAULT 0, paused INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0, news INTEGER NOT NULL DEFAULT 0,
        ticket TEXT NOT NULL DEFAULT '')""",
    """CREATE TABLE lessons (
        activity INTEGER PRIMARY KEY REFERENCES activities ON DELETE CASCADE,
        file TEXT NOT NULL)""",
    """CREATE TABLE sittings (
        browser TEXT, class INTEGER, seat INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
        chosen REAL NOT NULL, seen REAL NOT NULL,
        homework INTEGER REFERENCES activities ON DELETE SET NULL, confirmed INTEGER,
        is_own INTEGER NOT NULL DEFAULT 0, shows_words INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (browser, class))""",
    """CREATE TABLE attendance (
        activity INTEGER REFERENCES activities ON DELETE CASCADE,
        seat INTEGER REFERENCES seats ON DELETE CASCADE, step INTEGER NOT NULL DEFAULT 0,
        round INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (activity, seat))""",
    """CREATE TABLE rounds (
        activity INTEGER REFERENCES activities ON DELETE CASCADE, number INTEGER,
        kind TEXT NOT NULL, task TEXT NOT NULL, ticket TEXT NOT NULL, step INTEGER, started REAL,
        revealed INTEGER NOT NULL DEFAULT 0, tally TEXT NOT NULL DEFAULT '[]',
        PRIMARY KEY (activity, number))""",
    """CREATE TABLE answers (
        activity INTEGER REFERENCES activities ON DELETE CASCADE, round INTEGER,
        seat INTEGER REFERENCES seats ON DELETE CASCADE, given TEXT NOT NULL,
        final INTEGER NOT NULL, seconds REAL NOT NULL,
        PRIMARY KEY (activity, round, seat)) WITHOUT ROWID""",
    """CREATE TABLE hand_ins (
        activity INTEGER REFERENCES activities ON DELETE CASCADE,
        seat INTEGER REFERENCES seats ON DELETE CASCADE, track TEXT, saved REAL NOT NULL,
        verdicts TEXT NOT NULL DEFAULT '[]', source TEXT NOT NULL,
        PRIMARY KEY (activity, seat, track))""",
    """CREATE TABLE drafts (
        seat INTEGER REFERENCES seats ON DELETE CASCADE, track TEXT, saved REAL NOT NULL,
        writer TEXT NOT NULL, edit INTEGER NOT NULL, passed TEXT NOT NULL, source TEXT NOT NULL,
        PRIMARY KEY (seat, track))""",
    # The code of a class that had ended let nobody in, and still does not.
    """INSERT INTO classes
    SELECT id, code, key, teacher,
        coalesce(json_extract(lesson, '$.title'), 'Quick class') || ' ' || code, 1, asks_names,
        used, door_closed OR ended, 0, remote_key, remote, NULL
    FROM old_classes LEFT JOIN class_lessons ON class = id""",
    """INSERT INTO activities
    SELECT id, id, coalesce(json_extract(lesson, '$.title'), 'Rounds'),
        coalesce(date, date(used, 'unixepoch', 'localtime')), homework, 0, used,
        NOT (ended OR homework), ended, coalesce(json_array_length(lesson, '$.steps'), 0),
        coalesce(step, 0), round, paused, revision + 1, 0, ''
    FROM old_classes LEFT JOIN class_lessons ON class = id WHERE lesson NOTNULL OR NOT homework""",
    "INSERT INTO lessons SELECT class, lesson FROM class_lessons",
    """INSERT INTO seats (id, class, alias, name, removed, absent, revision)
    SELECT id, class, name, given_name, removed, absent, revision FROM students""",
    """INSERT INTO sittings (browser, class, seat, chosen, seen, homework, confirmed)
    SELECT browser, students.class, students.id, joined, strftime('%s', 'now'),
        iif(homework AND NOT closed, activities.id, NULL), activities.id
    FROM students JOIN activities USING (class)""",
    """INSERT INTO attendance SELECT class, id, step, round FROM students
    WHERE class IN (SELECT id FROM activities)""",
    """INSERT INTO hand_ins (activity, seat, track, saved, source)
    SELECT class, student, track, joined, source FROM old_hand_ins JOIN students ON id = student""",
    """INSERT INTO answers
    SELECT class, round, student, CASE kind
        WHEN 'race' THEN json_object(
            'moves', json('[' || replace(iif(text = '', '', json_quote(text)), ' ', '","') || ']'),
            'shown', json('[' || replace(iif(text = '', '', json_quote(shown)), ' ', '","') || ']'))
        WHEN 'word' THEN json_object('word', text)
        WHEN 'written' THEN json_object(
            'text', text, 'is_shown', json(iif(shown = '', 'false', 'true')))
        WHEN 'code' THEN json_object('bug', shown, 'passed', json(
            '[' || rtrim(replace(replace(text, '1', '1,'), '2', '2,'), ',') || ']'))
        ELSE json_object('letter', text) END, final, seconds
    FROM old_answers JOIN old_rounds USING (class) WHERE number = round""",
    """INSERT INTO rounds
    SELECT old.class, number, kind, iif(kind IN ('question', 'written'),
            json_remove(json_set(task, '$.question', json_extract(task, '$.prompt')), '$.prompt'),
            task),
        old.ticket, old.step, iif(
            homework OR revealed OR coalesce(old.step, 0) <= activities.step
            OR EXISTS (SELECT 1 FROM answers WHERE (activity, round) = (id, number))
            OR EXISTS (SELECT 1 FROM hand_ins
                WHERE (activity, track) = (id, json_extract(task, '$.track'))),
            started, NULL),
        revealed, score
    FROM old_rounds AS old JOIN activities ON id = old.class""",
    *(
        f"DROP TABLE {table}"
        for table in ("old_answers", "old_hand_ins", "old_rounds", "class_lessons", "students")
    ),
    "DROP TABLE old_classes",
    "CREATE INDEX classes_by_teacher ON classes (teacher)",
    "CREATE INDEX classes_by_remote ON classes (remote) WHERE remote NOTNULL",
    "CREATE INDEX classes_by_remote_key ON classes (remote_key) WHERE remote_key NOTNULL",
    "CREATE INDEX activities_by_class ON activities (class, on_board)",
    "CREATE INDEX open_activities ON activities (class) WHERE NOT closed",
    "CREATE INDEX sittings_by_seat ON sittings (seat)",
    "CREATE INDEX sittings_by_homework ON sittings (homework)",
    "CREATE INDEX attendance_by_seat ON attendance (seat)",
    "CREATE INDEX answers_by_seat ON answers (seat)",
    "CREATE INDEX hand_ins_by_seat ON hand_ins (seat)",
]

# Entry k takes the schema from version k to k + 1. Add entries; never edit one that is released.
MIGRATIONS = [
    [
        """CREATE TABLE classes (
            id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE,
            key TEXT NOT NULL UNIQUE, teacher TEXT NOT NULL, used REAL NOT NULL,
            ended INTEGER NOT NULL DEFAULT 0, round INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0, activity INTEGER NOT NULL DEFAULT 0)""",
        "CREATE INDEX classes_by_teacher ON classes (teacher)",
        """CREATE TABLE players (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, browser TEXT NOT NULL,
            name TEXT NOT NULL, joined REAL NOT NULL, removed INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0, UNIQUE (browser, class), UNIQUE (class, name))""",
        """CREATE TABLE rounds (
            class INTEGER REFERENCES classes ON DELETE CASCADE, number INTEGER,
            kind TEXT NOT NULL, task TEXT NOT NULL, ticket TEXT NOT NULL, started REAL NOT NULL,
            revealed INTEGER NOT NULL DEFAULT 0, score TEXT NOT NULL DEFAULT '[]',
            PRIMARY KEY (class, number))""",
        """CREATE TABLE answers (
            class INTEGER REFERENCES classes ON DELETE CASCADE, round INTEGER, player INTEGER,
            text TEXT NOT NULL, shown TEXT NOT NULL, final INTEGER NOT NULL, seconds REAL NOT NULL,
            PRIMARY KEY (class, round, player)) WITHOUT ROWID""",
    ],
    [
        "ALTER TABLE players ADD COLUMN given_name TEXT NOT NULL DEFAULT ''",
        """CREATE TABLE hand_ins (
            player INTEGER REFERENCES players ON DELETE CASCADE, track TEXT, source TEXT NOT NULL,
            PRIMARY KEY (player, track))""",
    ],
    [
        """CREATE TABLE class_lessons (
            class INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE, lesson TEXT NOT NULL,
            date TEXT NOT NULL)""",
        "ALTER TABLE classes ADD COLUMN step INTEGER",
        "ALTER TABLE classes ADD COLUMN paused INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE classes ADD COLUMN homework INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE classes ADD COLUMN asks_names INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE classes ADD COLUMN remote_key TEXT",
        "ALTER TABLE classes ADD COLUMN remote TEXT",
        "ALTER TABLE players ADD COLUMN step INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE players ADD COLUMN round INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE rounds ADD COLUMN step INTEGER",
    ],
    [
        "ALTER TABLE classes ADD COLUMN door_closed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE players ADD COLUMN absent INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE players RENAME TO students",
        "ALTER TABLE answers RENAME COLUMN player TO student",
        "ALTER TABLE hand_ins RENAME COLUMN player TO student",
    ],
    _SEATS,
    [
        "ALTER TABLE seats RENAME COLUMN is_free TO unvouched",
        "ALTER TABLE seats RENAME COLUMN on_register TO register_place",
        "UPDATE seats SET register_place = id WHERE register_place",
    ],
]
