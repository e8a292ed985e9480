BEGIN TRANSACTION;
CREATE TABLE answers (
            class INTEGER REFERENCES classes ON DELETE CASCADE, round INTEGER, student INTEGER,
            text TEXT NOT NULL, shown TEXT NOT NULL, final INTEGER NOT NULL, seconds REAL NOT NULL,
            PRIMARY KEY (class, round, student)) WITHOUT ROWID;
INSERT INTO "answers" VALUES(2,1,2,'They read at night.','',0,2.57642269134521484375e-02);
CREATE TABLE class_lessons (
            class INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE, lesson TEXT NOT NULL,
            date TEXT NOT NULL);
INSERT INTO "class_lessons" VALUES(2,'{
 "wordwalk_lesson": 1,
 "title": "My lesson",
 "aim": "",
 "ages": "",
 "steps": [
  {
   "kind": "written",
   "title": "In your own words",
   "minutes": 5,
   "fields": {
    "question": [
     "Why owls?"
    ]
   }
  }
 ]
}','2026-12-31');
CREATE TABLE classes (
            id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE,
            key TEXT NOT NULL UNIQUE, teacher TEXT NOT NULL, used REAL NOT NULL,
            ended INTEGER NOT NULL DEFAULT 0, round INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0, activity INTEGER NOT NULL DEFAULT 0, step INTEGER, paused INTEGER NOT NULL DEFAULT 0, homework INTEGER NOT NULL DEFAULT 0, asks_names INTEGER NOT NULL DEFAULT 0, remote_key TEXT, remote TEXT, door_closed INTEGER NOT NULL DEFAULT 0);
INSERT INTO "classes" VALUES(1,'GWRHNX','b2e9db7f1cd18b7a','8871d4e0a13bfcf2d0f20855aab41ddf52277b69d64ea64f916749fd2f94b900',1.79868081659835243229e+09,1,1,2,2,NULL,0,0,0,NULL,NULL,0);
INSERT INTO "classes" VALUES(2,'MQXNLR','cbddab9a6c27b38b','8871d4e0a13bfcf2d0f20855aab41ddf52277b69d64ea64f916749fd2f94b900',1.80110001662162017826e+09,0,0,1,2,0,0,1,0,NULL,NULL,0);
CREATE TABLE hand_ins (
            student INTEGER REFERENCES "students" ON DELETE CASCADE, track TEXT, source TEXT NOT NULL,
            PRIMARY KEY (student, track));
INSERT INTO "hand_ins" VALUES(1,'ladder','owl = 1');
CREATE TABLE rounds (
            class INTEGER REFERENCES classes ON DELETE CASCADE, number INTEGER,
            kind TEXT NOT NULL, task TEXT NOT NULL, ticket TEXT NOT NULL, started REAL NOT NULL,
            revealed INTEGER NOT NULL DEFAULT 0, score TEXT NOT NULL DEFAULT '[]', step INTEGER,
            PRIMARY KEY (class, number));
INSERT INTO "rounds" VALUES(1,1,'code','{"track": "ladder", "number": 1}','2756e10eb1eb4c619c5b893c2d2996f8256c3ef4cc60e5d8664d8373030901a2',1.79868081642909121518e+09,0,'[]',NULL);
INSERT INTO "rounds" VALUES(2,1,'written','{"prompt": "Why owls?"}','',1.79868081662160825729e+09,0,'[]',1);
CREATE TABLE "students" (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, browser TEXT NOT NULL,
            name TEXT NOT NULL, joined REAL NOT NULL, removed INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0, given_name TEXT NOT NULL DEFAULT '', step INTEGER NOT NULL DEFAULT 0, round INTEGER NOT NULL DEFAULT 0, absent INTEGER NOT NULL DEFAULT 0, UNIQUE (browser, class), UNIQUE (class, name));
INSERT INTO "students" VALUES(1,1,'711b9375c1d37eeddb2f082f0f3f074b8871184b343e315155210e730fcbf0d0','Swift Ibis',1.79868081659235978125e+09,0,0,'Zoé',0,0,0);
INSERT INTO "students" VALUES(2,2,'711b9375c1d37eeddb2f082f0f3f074b8871184b343e315155210e730fcbf0d0','Lucky Llama',1.79868081662522745134e+09,0,2,'',1,1,0);
CREATE INDEX classes_by_teacher ON classes (teacher);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',2);
INSERT INTO "sqlite_sequence" VALUES('students',2);
COMMIT;
PRAGMA user_version = 4;
