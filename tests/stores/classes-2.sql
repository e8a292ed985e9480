PRAGMA user_version = 2;
BEGIN TRANSACTION;
CREATE TABLE answers (
            class INTEGER REFERENCES classes ON DELETE CASCADE, round INTEGER, player INTEGER,
            text TEXT NOT NULL, shown TEXT NOT NULL, final INTEGER NOT NULL, seconds REAL NOT NULL,
            PRIMARY KEY (class, round, player)) WITHOUT ROWID;
CREATE TABLE classes (
            id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE,
            key TEXT NOT NULL UNIQUE, teacher TEXT NOT NULL, used REAL NOT NULL,
            ended INTEGER NOT NULL DEFAULT 0, round INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0, activity INTEGER NOT NULL DEFAULT 0);
INSERT INTO "classes" VALUES(1,'LQFRLS','6c85eac596f6daff','8871d4e0a13bfcf2d0f20855aab41ddf52277b69d64ea64f916749fd2f94b900',1.79868069194825172421e+09,0,1,1,2);
CREATE TABLE hand_ins (
            player INTEGER REFERENCES players ON DELETE CASCADE, track TEXT, source TEXT NOT NULL,
            PRIMARY KEY (player, track));
INSERT INTO "hand_ins" VALUES(1,'ladder','owl = 1');
CREATE TABLE players (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, browser TEXT NOT NULL,
            name TEXT NOT NULL, joined REAL NOT NULL, removed INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0, given_name TEXT NOT NULL DEFAULT '', UNIQUE (browser, class), UNIQUE (class, name));
INSERT INTO "players" VALUES(1,1,'711b9375c1d37eeddb2f082f0f3f074b8871184b343e315155210e730fcbf0d0','Jolly Condor',1.79868069209449172023e+09,0,0,'Zoé');
CREATE TABLE rounds (
            class INTEGER REFERENCES classes ON DELETE CASCADE, number INTEGER,
            kind TEXT NOT NULL, task TEXT NOT NULL, ticket TEXT NOT NULL, started REAL NOT NULL,
            revealed INTEGER NOT NULL DEFAULT 0, score TEXT NOT NULL DEFAULT '[]',
            PRIMARY KEY (class, number));
INSERT INTO "rounds" VALUES(1,1,'code','{"track": "ladder", "number": 1}','2756e10eb1eb4c619c5b893c2d2996f8256c3ef4cc60e5d8664d8373030901a2',1.79868069194820094105e+09,0,'[]');
CREATE INDEX classes_by_teacher ON classes (teacher);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('players',1);
COMMIT;
