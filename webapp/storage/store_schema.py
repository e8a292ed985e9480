"""The tables that hold the library's items, as each release has changed them."""

FILE_NAME = "wordwalk.sqlite3"

# Entry k takes the schema from version k to k + 1. Add entries; never edit one that is released.
MIGRATIONS = [
    [
        """CREATE TABLE items (
            id TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, owner TEXT NOT NULL,
            created TEXT NOT NULL, revision INTEGER NOT NULL, content_bytes INTEGER NOT NULL,
            original_bytes INTEGER NOT NULL, report TEXT NOT NULL)""",
        "CREATE INDEX items_by_owner ON items (owner)",
        """CREATE TABLE contents (
            item TEXT PRIMARY KEY REFERENCES items ON DELETE CASCADE, utf8 BLOB NOT NULL)""",
        """CREATE TABLE originals (
            item TEXT REFERENCES items ON DELETE CASCADE, position INTEGER, name TEXT NOT NULL,
            data BLOB NOT NULL, PRIMARY KEY (item, position))""",
        "CREATE TABLE deleted (id TEXT PRIMARY KEY)",
    ],
    [
        "ALTER TABLE items ADD COLUMN language TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE items ADD COLUMN downloadable INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE items ADD COLUMN detail_bytes INTEGER NOT NULL DEFAULT 0",
        """CREATE TABLE details (
            item TEXT REFERENCES items ON DELETE CASCADE, name TEXT, json BLOB NOT NULL,
            PRIMARY KEY (item, name))""",
    ],
    # A code outlasts its sheet, so that the students' link can say that it was deleted.
    ["CREATE TABLE sheet_codes (code TEXT PRIMARY KEY, item TEXT NOT NULL UNIQUE)"],
    [
        "ALTER TABLE items ADD COLUMN by_student INTEGER NOT NULL DEFAULT 0",
        # A joined upload was titled after its first file, which is often a student's name.
        """UPDATE items SET name = iif(kind = 'text', 'Text', 'Words') || ' from '
            || CAST(json_extract(report, '$.format') AS INTEGER) || ' files'
        WHERE name GLOB '*.* and [0-9]* more' AND json_extract(report, '$.format') GLOB '* files: *'
        """,
        "ALTER TABLE items RENAME COLUMN report TO summary",
        "ALTER TABLE items ADD COLUMN caption TEXT NOT NULL DEFAULT ''",
        """UPDATE items SET summary = '',
            caption = replace(json_extract(summary, '$.preview'), ' pupil', ' student')
        WHERE kind IN ('lesson', 'report')""",
        "UPDATE items SET summary = '', caption = json_extract(summary, '$.preview') "
        "WHERE kind = 'sheet'",
        """UPDATE contents SET utf8 = CAST(json_remove(json_set(CAST(utf8 AS TEXT),
            '$.students', json_extract(CAST(utf8 AS TEXT), '$.pupils')), '$.pupils') AS BLOB)
        WHERE item IN (SELECT id FROM items WHERE kind = 'report')""",
        "UPDATE items SET language = 'und' WHERE language = '' AND kind = 'text'",
    ],
]
