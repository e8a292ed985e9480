PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE activities (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, title TEXT NOT NULL,
        date TEXT NOT NULL, homework INTEGER NOT NULL DEFAULT 0, began REAL NOT NULL,
        used REAL NOT NULL, on_board INTEGER NOT NULL DEFAULT 0, closed INTEGER NOT NULL DEFAULT 0,
        steps INTEGER NOT NULL DEFAULT 0, step INTEGER NOT NULL DEFAULT 0,
        round INTEGER NOT NULL DEFAULT 0, paused INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0, news INTEGER NOT NULL DEFAULT 0,
        ticket TEXT NOT NULL DEFAULT '');
INSERT INTO "activities" VALUES(1,1,'My lesson','2026-12-31',1,1.79869599779619765284e+09,1.79869599779646420481e+09,0,0,5,0,0,0,1,0,'');
CREATE TABLE answers (
        activity INTEGER REFERENCES activities ON DELETE CASCADE, round INTEGER,
        seat INTEGER REFERENCES seats ON DELETE CASCADE, given TEXT NOT NULL,
        final INTEGER NOT NULL, seconds REAL NOT NULL,
        PRIMARY KEY (activity, round, seat)) WITHOUT ROWID;
INSERT INTO "answers" VALUES(1,1,1,'{"letter":"A"}',1,1.37013673782348632812e-01);
INSERT INTO "answers" VALUES(1,2,1,'{"moves":["cot","cog","dog"],"shown":["cot","cog","dog"]}',1,1.7931461334228515625e-01);
INSERT INTO "answers" VALUES(1,3,1,'{"word":"turtle"}',1,2.04341173171997070312e-01);
INSERT INTO "answers" VALUES(1,4,1,'{"text":"Because.","is_shown":false}',0,2.193088531494140625e-01);
CREATE TABLE attendance (
        activity INTEGER REFERENCES activities ON DELETE CASCADE,
        seat INTEGER REFERENCES seats ON DELETE CASCADE, step INTEGER NOT NULL DEFAULT 0,
        round INTEGER NOT NULL DEFAULT 0, PRIMARY KEY (activity, seat));
INSERT INTO "attendance" VALUES(1,1,4,4);
CREATE TABLE classes (
        id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE, key TEXT NOT NULL UNIQUE,
        teacher TEXT NOT NULL, name TEXT NOT NULL, is_quick INTEGER NOT NULL,
        asks_names INTEGER NOT NULL, used REAL NOT NULL, door_closed INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0, remote_key TEXT, remote TEXT,
        kept_report TEXT UNIQUE);
INSERT INTO "classes" VALUES(1,'RNTWMD','8158b3e579c80fe1','8871d4e0a13bfcf2d0f20855aab41ddf52277b69d64ea64f916749fd2f94b900','9B',0,1,1.80111519779674053194e+09,0,1,NULL,NULL,NULL);
CREATE TABLE drafts (
        seat INTEGER REFERENCES seats ON DELETE CASCADE, track TEXT, saved REAL NOT NULL,
        writer TEXT NOT NULL, edit INTEGER NOT NULL, passed TEXT NOT NULL, source TEXT NOT NULL,
        PRIMARY KEY (seat, track));
INSERT INTO "drafts" VALUES(1,'ladder',1.79869599802339768406e+09,'w',1,'0','owl = 2');
CREATE TABLE hand_ins (
        activity INTEGER REFERENCES activities ON DELETE CASCADE,
        seat INTEGER REFERENCES seats ON DELETE CASCADE, track TEXT, saved REAL NOT NULL,
        verdicts TEXT NOT NULL DEFAULT '[]', source TEXT NOT NULL,
        PRIMARY KEY (activity, seat, track));
INSERT INTO "hand_ins" VALUES(1,1,'ladder',1.79869599802031970023e+09,'[]','owl = 1');
CREATE TABLE lessons (
        activity INTEGER PRIMARY KEY REFERENCES activities ON DELETE CASCADE,
        file TEXT NOT NULL);
INSERT INTO "lessons" VALUES(1,'{
 "wordwalk_lesson": 1,
 "title": "My lesson",
 "aim": "",
 "ages": "",
 "steps": [
  {
   "kind": "question",
   "title": "A question",
   "minutes": 5,
   "fields": {
    "a": [
     "Owl"
    ],
    "b": [
     "Bat"
    ],
    "question": [
     "Which?"
    ],
    "right": [
     "A"
    ]
   }
  },
  {
   "kind": "race",
   "title": "Ladder race",
   "minutes": 5,
   "fields": {
    "dictionary": [
     "dozen"
    ],
    "from": [
     "cat"
    ],
    "to": [
     "dog"
    ]
   }
  },
  {
   "kind": "word",
   "title": "Guess the next word",
   "minutes": 5,
   "fields": {
    "n": [
     "2"
    ],
    "start": [
     "said the Mock"
    ],
    "text": [
     "alice"
    ]
   }
  },
  {
   "kind": "written",
   "title": "In your own words",
   "minutes": 5,
   "fields": {
    "question": [
     "Why?"
    ]
   }
  },
  {
   "kind": "code",
   "title": "Write the code",
   "minutes": 5
  }
 ]
}');
CREATE TABLE rounds (
        activity INTEGER REFERENCES activities ON DELETE CASCADE, number INTEGER,
        kind TEXT NOT NULL, task TEXT NOT NULL, ticket TEXT NOT NULL, step INTEGER, started REAL,
        revealed INTEGER NOT NULL DEFAULT 0, tally TEXT NOT NULL DEFAULT '[]',
        PRIMARY KEY (activity, number));
INSERT INTO "rounds" VALUES(1,1,'question','{"question":"Which?","choices":["Owl","Bat"],"right":"A","explanation":""}','',1,1.79869599779662299151e+09,0,'[]');
INSERT INTO "rounds" VALUES(1,2,'race','{"dictionary":"dozen","rule_values":{"avoid":[],"add_remove":false,"any_ends":false,"everyday":false},"rules_in_words":"","ladders":[["cat","cot","dot","dog"],["cat","cot","cog","dog"]],"count":2}','',2,1.7986959977966628074e+09,0,'[]');
INSERT INTO "rounds" VALUES(1,3,'word','{"text":"alice","text_name":"Alice''s Adventures in Wonderland","characters":false,"n":2,"tokens":["said","the","Mock"],"seen":1,"chances":{"turtle":0.9818181818181818,"turtle''s":0.01818181818181818},"author":"Turtle:","matched":3}','',3,1.79869599779667687419e+09,0,'[]');
INSERT INTO "rounds" VALUES(1,4,'written','{"question":"Why?"}','',4,1798695997.7967,0,'[]');
INSERT INTO "rounds" VALUES(1,5,'code','{"track":"ladder","number":1}','',5,1.79869599779671072957e+09,0,'[]');
CREATE TABLE seats (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, alias TEXT NOT NULL,
        name TEXT NOT NULL, words TEXT NOT NULL DEFAULT '', register_place INTEGER NOT NULL DEFAULT 0,
        unvouched INTEGER NOT NULL DEFAULT 0, removed INTEGER NOT NULL DEFAULT 0,
        absent INTEGER NOT NULL DEFAULT 0, revision INTEGER NOT NULL DEFAULT 0,
        UNIQUE (class, alias));
INSERT INTO "seats" VALUES(1,1,'Swift Meerkat','Ann Lee','carton shadow',1,0,0,0,10);
INSERT INTO "seats" VALUES(2,1,'Plucky Dolphin','Bo','',2,1,0,0,0);
CREATE TABLE sittings (
        browser TEXT, class INTEGER, seat INTEGER NOT NULL REFERENCES seats ON DELETE CASCADE,
        chosen REAL NOT NULL, seen REAL NOT NULL,
        homework INTEGER REFERENCES activities ON DELETE SET NULL, confirmed INTEGER,
        is_own INTEGER NOT NULL DEFAULT 0, shows_words INTEGER NOT NULL DEFAULT 0,
        PRIMARY KEY (browser, class));
INSERT INTO "sittings" VALUES('49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1',1,1,1.79869599789441180232e+09,1.79869599802381634713e+09,1,1,0,1);
CREATE INDEX classes_by_teacher ON classes (teacher);
CREATE INDEX classes_by_remote ON classes (remote) WHERE remote NOTNULL;
CREATE INDEX classes_by_remote_key ON classes (remote_key) WHERE remote_key NOTNULL;
CREATE INDEX activities_by_class ON activities (class, on_board);
CREATE INDEX open_activities ON activities (class) WHERE NOT closed;
CREATE INDEX sittings_by_seat ON sittings (seat);
CREATE INDEX sittings_by_homework ON sittings (homework);
CREATE INDEX attendance_by_seat ON attendance (seat);
CREATE INDEX answers_by_seat ON answers (seat);
CREATE INDEX hand_ins_by_seat ON hand_ins (seat);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',1);
INSERT INTO "sqlite_sequence" VALUES('activities',1);
INSERT INTO "sqlite_sequence" VALUES('seats',2);
COMMIT;
