PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE answers (
            class INTEGER REFERENCES classes ON DELETE CASCADE, round INTEGER, player INTEGER,
            text TEXT NOT NULL, shown TEXT NOT NULL, final INTEGER NOT NULL, seconds REAL NOT NULL,
            PRIMARY KEY (class, round, player)) WITHOUT ROWID;
INSERT INTO "answers" VALUES(1,1,1,'cord card ward warm','cord card ward warm',1,4.95738983154296875e-02);
INSERT INTO "answers" VALUES(1,1,2,'bold','bold',0,5.43754100799560546875e-02);
INSERT INTO "answers" VALUES(1,1,3,'','',0,6.3930034637451171875e-02);
INSERT INTO "answers" VALUES(1,2,1,'turtle','turtle',1,9.04750823974609375e-03);
INSERT INTO "answers" VALUES(1,2,2,'','',0,1.37827396392822265625e-02);
INSERT INTO "answers" VALUES(1,3,1,'A','A',1,1.07800960540771484375e-02);
INSERT INTO "answers" VALUES(1,3,2,'B','B',1,1.53064727783203125e-02);
INSERT INTO "answers" VALUES(1,4,1,'B','B',1,2.6938915252685546875e-03);
INSERT INTO "answers" VALUES(1,4,2,'A','A',1,6.8190097808837890625e-03);
INSERT INTO "answers" VALUES(1,5,1,'They say "hoo" \ café','They say "hoo" \ café',0,6.2863826751708984375e-03);
INSERT INTO "answers" VALUES(1,5,2,'No idea','',0,1.0572910308837890625e-02);
INSERT INTO "answers" VALUES(1,6,1,'12','',0,1.667079925537109375e-01);
INSERT INTO "answers" VALUES(1,6,2,'1','the search is depth-first',0,3.40355157852172851562e-01);
INSERT INTO "answers" VALUES(3,1,6,'A','A',1,5.1796436309814453125e-03);
INSERT INTO "answers" VALUES(3,1,7,'B','B',1,9.8893642425537109375e-03);
INSERT INTO "answers" VALUES(3,2,6,'cot cog dog','cot cog dog',1,1.6108036041259765625e-02);
INSERT INTO "answers" VALUES(3,2,7,'cot','cot',0,2.10278034210205078125e-02);
INSERT INTO "answers" VALUES(3,5,6,'A','A',1,2.8011798858642578125e-03);
INSERT INTO "answers" VALUES(4,1,8,'A','A',1,1.5644073486328125e-02);
CREATE TABLE class_lessons (
            class INTEGER PRIMARY KEY REFERENCES classes ON DELETE CASCADE, lesson TEXT NOT NULL,
            date TEXT NOT NULL);
INSERT INTO "class_lessons" VALUES(3,'{
 "wordwalk_lesson": 1,
 "title": "My lesson",
 "aim": "",
 "ages": "",
 "steps": [
  {
   "kind": "say",
   "title": "Hello",
   "minutes": 5,
   "says": "Welcome"
  },
  {
   "kind": "question",
   "title": "Pick",
   "minutes": 5,
   "fields": {
    "question": [
     "Which bird?"
    ],
    "a": [
     "Owl"
    ],
    "b": [
     "Bat"
    ],
    "right": [
     "A"
    ]
   }
  },
  {
   "kind": "race",
   "title": "Climb",
   "minutes": 5,
   "fields": {
    "from": [
     "cat"
    ],
    "to": [
     "dog"
    ],
    "dictionary": [
     "dozen"
    ]
   }
  },
  {
   "kind": "written",
   "title": "Tell",
   "minutes": 5,
   "fields": {
    "question": [
     "Why?"
    ]
   }
  },
  {
   "kind": "code",
   "title": "Write",
   "minutes": 5,
   "fields": {
    "track": [
     "writer"
    ],
    "stage": [
     "1"
    ]
   }
  }
 ]
}','2026-12-31');
INSERT INTO "class_lessons" VALUES(4,'{
 "wordwalk_lesson": 1,
 "title": "My lesson",
 "aim": "",
 "ages": "",
 "steps": [
  {
   "kind": "say",
   "title": "Hello",
   "minutes": 5,
   "says": "Welcome"
  },
  {
   "kind": "question",
   "title": "Pick",
   "minutes": 5,
   "fields": {
    "question": [
     "Which bird?"
    ],
    "a": [
     "Owl"
    ],
    "b": [
     "Bat"
    ],
    "right": [
     "A"
    ]
   }
  },
  {
   "kind": "race",
   "title": "Climb",
   "minutes": 5,
   "fields": {
    "from": [
     "cat"
    ],
    "to": [
     "dog"
    ],
    "dictionary": [
     "dozen"
    ]
   }
  },
  {
   "kind": "written",
   "title": "Tell",
   "minutes": 5,
   "fields": {
    "question": [
     "Why?"
    ]
   }
  },
  {
   "kind": "code",
   "title": "Write",
   "minutes": 5,
   "fields": {
    "track": [
     "writer"
    ],
    "stage": [
     "1"
    ]
   }
  }
 ]
}','2026-12-31');
CREATE TABLE classes (
            id INTEGER PRIMARY KEY AUTOINCREMENT, code TEXT NOT NULL UNIQUE,
            key TEXT NOT NULL UNIQUE, teacher TEXT NOT NULL, used REAL NOT NULL,
            ended INTEGER NOT NULL DEFAULT 0, round INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0, activity INTEGER NOT NULL DEFAULT 0, step INTEGER, paused INTEGER NOT NULL DEFAULT 0, homework INTEGER NOT NULL DEFAULT 0, asks_names INTEGER NOT NULL DEFAULT 0, remote_key TEXT, remote TEXT);
INSERT INTO "classes" VALUES(1,'CSDHJW','9410541155e30da4','8871d4e0a13bfcf2d0f20855aab41ddf52277b69d64ea64f916749fd2f94b900',1.7986947724891779423e+09,1,6,13,24,NULL,0,0,0,NULL,NULL);
INSERT INTO "classes" VALUES(3,'CJSLWX','e9deb3bf8ef9daf9','8871d4e0a13bfcf2d0f20855aab41ddf52277b69d64ea64f916749fd2f94b900',1.79869477276700425144e+09,0,5,6,9,3,0,0,1,NULL,NULL);
INSERT INTO "classes" VALUES(4,'THNFFC','457dad15acc54610','8871d4e0a13bfcf2d0f20855aab41ddf52277b69d64ea64f916749fd2f94b900',1.80111397277456498139e+09,0,0,1,3,0,0,1,1,NULL,NULL);
CREATE TABLE hand_ins (
            player INTEGER REFERENCES players ON DELETE CASCADE, track TEXT, source TEXT NOT NULL,
            PRIMARY KEY (player, track));
INSERT INTO "hand_ins" VALUES(1,'ladder','owl = 1');
INSERT INTO "hand_ins" VALUES(3,'ladder','bat = 2');
INSERT INTO "hand_ins" VALUES(8,'writer','map = 3');
CREATE TABLE players (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, browser TEXT NOT NULL,
            name TEXT NOT NULL, joined REAL NOT NULL, removed INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0, given_name TEXT NOT NULL DEFAULT '', step INTEGER NOT NULL DEFAULT 0, round INTEGER NOT NULL DEFAULT 0, UNIQUE (browser, class), UNIQUE (class, name));
INSERT INTO "players" VALUES(1,1,'49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1','Eager Puffin',1.79869477177992463114e+09,0,9,'Zoé',0,0);
INSERT INTO "players" VALUES(2,1,'3d099d0f13df9d0bb4427a6ce99d61b988861761e286d6e34b17d6371b46b13f','Bold Osprey',1.79869477178222489355e+09,1,7,'',0,0);
INSERT INTO "players" VALUES(3,1,'3d30f595070e858a9573e432377bea27a7fb1a19aa298943e414d3c839d34783','Proud Osprey',1.79869477178404545787e+09,0,2,'',0,0);
INSERT INTO "players" VALUES(6,3,'49915e0d7d4b402e3017d010bc1c0e83cac6c797d6c16e66340fe3268693a6a1','Lively Alpaca',1798694772.71033,0,6,'Ann Lee',0,0);
INSERT INTO "players" VALUES(7,3,'3d099d0f13df9d0bb4427a6ce99d61b988861761e286d6e34b17d6371b46b13f','Bold Marten',1.79869477271216392515e+09,0,2,'',0,0);
INSERT INTO "players" VALUES(8,4,'e7834034bd059ecf00b0661f88f1e7242450bf1951c1e76803e80ce4182e2e9c','Clever Ocelot',1.79869477277583360678e+09,0,5,'Dee',4,3);
CREATE TABLE rounds (
            class INTEGER REFERENCES classes ON DELETE CASCADE, number INTEGER,
            kind TEXT NOT NULL, task TEXT NOT NULL, ticket TEXT NOT NULL, started REAL NOT NULL,
            revealed INTEGER NOT NULL DEFAULT 0, score TEXT NOT NULL DEFAULT '[]', step INTEGER,
            PRIMARY KEY (class, number));
INSERT INTO "rounds" VALUES(1,1,'race','{"dictionary": "english", "rule_values": {"avoid": [], "add_remove": false, "any_ends": false, "everyday": false}, "rules_in_words": "", "ladders": [["cold", "cord", "card", "ward", "warm"], ["cold", "cord", "word", "ward", "warm"], ["cold", "cord", "word", "worm", "warm"], ["cold", "cord", "corm", "worm", "warm"], ["cold", "wold", "word", "ward", "warm"], ["cold", "wold", "word", "worm", "warm"]], "count": 6}','f4a0dcff604ea92f5badd7917c7724c1c6cc9f9a044671f2671f557bce7c7a10',1.79869477197094917294e+09,1,'[]',NULL);
INSERT INTO "rounds" VALUES(1,2,'word','{"text": "alice", "text_name": "Alice''s Adventures in Wonderland", "characters": false, "n": 2, "tokens": ["said", "the", "Mock"], "seen": 1, "chances": {"turtle": 0.9818181818181818, "turtle''s": 0.01818181818181818}, "author": "Turtle.", "matched": 3}','ea6a151e2074a105e1cabbb065f819a3a1642a246d04a212062542d698271a3a',1.79869477206454968449e+09,1,'[1, 1]',NULL);
INSERT INTO "rounds" VALUES(1,3,'author','{"text": "alice", "text_name": "Alice''s Adventures in Wonderland", "n": 2, "choices": ["''Fifteenth,'' said the white kid gloves, and very likely it is! ''Why is Alice, Have you mean \"purpose\"?'' said the right size, that I can you a little\u00a0\u2026", "''Are their heads off?'' shouted the Queen. ''Their heads are gone, if it please your Majesty!'' the soldiers shouted in reply. ''That''s right!'' shouted the Queen. ''Can you''\u00a0\u2026"], "right": "B"}','309930a509c2dc9f388aab7258e21e421dc2ceffa2f0d0fb20b3b0a4599c7ec0',1.79869477208499503138e+09,1,'[2, 1, 2]',NULL);
INSERT INTO "rounds" VALUES(1,4,'question','{"prompt": "Which \"one\"?", "choices": ["=1+1", "Zo\u00eb\u2019s"], "right": "B", "explanation": "So."}','34a514c5fedef2301aebdc8f2f3ced8163c668a09fe1ed997cd2128e7a110f4e',1.79869477210472249986e+09,1,'[]',NULL);
INSERT INTO "rounds" VALUES(1,5,'written','{"prompt": "Why owls?"}','11124f1f9f4be9449e52834571b89e0ddbcfcd6d867e2acfffde458ddb65eaae',1.79869477211545610428e+09,1,'[]',NULL);
INSERT INTO "rounds" VALUES(1,6,'code','{"track": "ladder", "number": 2}','e9a2b7870d5c24868df9fe2def1a74b3b38ab4f1eb25cea1b1beb12db99bce54',1.79869477213508963588e+09,1,'[]',NULL);
INSERT INTO "rounds" VALUES(3,1,'question','{"prompt": "Which bird?", "choices": ["Owl", "Bat"], "right": "A", "explanation": ""}','',1.79869477272368836397e+09,1,'[]',2);
INSERT INTO "rounds" VALUES(3,2,'race','{"dictionary": "dozen", "rule_values": {"avoid": [], "add_remove": false, "any_ends": false, "everyday": false}, "rules_in_words": "", "ladders": [["cat", "cot", "dot", "dog"], ["cat", "cot", "cog", "dog"]], "count": 2}','',1.79869477274239349369e+09,0,'[]',3);
INSERT INTO "rounds" VALUES(3,3,'written','{"prompt": "Why?"}','',1.7986947727020843029e+09,0,'[]',4);
INSERT INTO "rounds" VALUES(3,4,'code','{"track": "writer", "number": 1}','',1.79869477270210576056e+09,0,'[]',5);
INSERT INTO "rounds" VALUES(3,5,'question','{"prompt": "Added?", "choices": ["Yes", "No"], "right": "A", "explanation": ""}','2b129c6e087279b8adcbd68bd73733bf4ab2361af1ad43410e985dab3093f34e',1.79869477276698946956e+09,0,'[]',3);
INSERT INTO "rounds" VALUES(4,1,'question','{"prompt": "Which bird?", "choices": ["Owl", "Bat"], "right": "A", "explanation": ""}','',1.79869477277445411682e+09,0,'[]',2);
INSERT INTO "rounds" VALUES(4,2,'race','{"dictionary": "dozen", "rule_values": {"avoid": [], "add_remove": false, "any_ends": false, "everyday": false}, "rules_in_words": "", "ladders": [["cat", "cot", "dot", "dog"], ["cat", "cot", "cog", "dog"]], "count": 2}','',1.79869477277451443675e+09,0,'[]',3);
INSERT INTO "rounds" VALUES(4,3,'written','{"prompt": "Why?"}','',1.79869477277453565598e+09,0,'[]',4);
INSERT INTO "rounds" VALUES(4,4,'code','{"track": "writer", "number": 1}','',1.79869477277455592154e+09,0,'[]',5);
CREATE INDEX classes_by_teacher ON classes (teacher);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('classes',4);
INSERT INTO "sqlite_sequence" VALUES('players',8);
COMMIT;
