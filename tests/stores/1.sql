PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE contents (
            item TEXT PRIMARY KEY REFERENCES items ON DELETE CASCADE, utf8 BLOB NOT NULL);
INSERT INTO "contents" VALUES('aaaaaaaaaaaaaaaaaaaaaaaa',X'436166C3A9206F776C7320726561642E0A436166C3A9206F776C7320736C6565702E');
INSERT INTO "contents" VALUES('bbbbbbbbbbbbbbbbbbbbbbbb',X'6361740A636F740A646F74');
CREATE TABLE deleted (id TEXT PRIMARY KEY);
INSERT INTO "deleted" VALUES('cccccccccccccccccccccccc');
CREATE TABLE items (
            id TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL, owner TEXT NOT NULL,
            created TEXT NOT NULL, revision INTEGER NOT NULL, content_bytes INTEGER NOT NULL,
            original_bytes INTEGER NOT NULL, report TEXT NOT NULL);
INSERT INTO "items" VALUES('aaaaaaaaaaaaaaaaaaaaaaaa','text','owls.txt','15830000b4c2c0c23d736c9a0b118bd96311308f2254fc2e2fec2ef8cc055b0a','2026-12-25T07:10:20+00:00',1,34,32,'{"words": 6, "preview": "Caf\u00e9 owls read.\nCaf\u00e9 owls sleep.", "format": "Plain text", "encoding": "cp1252", "notes": ["The encoding is a guess: Western (Windows-1252). If some letters look wrong, choose another."], "skipped": [], "screened": false}');
INSERT INTO "items" VALUES('bbbbbbbbbbbbbbbbbbbbbbbb','dictionary','pets.txt','15830000b4c2c0c23d736c9a0b118bd96311308f2254fc2e2fec2ef8cc055b0a','2026-12-25T07:10:20+00:00',1,11,22,'{"words": 3, "preview": "cat, cot, dot", "format": "Plain text", "encoding": "utf-8", "notes": [], "skipped": [["more than one word", 1, ["ice cream"]]], "screened": false}');
CREATE TABLE originals (
            item TEXT REFERENCES items ON DELETE CASCADE, position INTEGER, name TEXT NOT NULL,
            data BLOB NOT NULL, PRIMARY KEY (item, position));
INSERT INTO "originals" VALUES('aaaaaaaaaaaaaaaaaaaaaaaa',0,'owls.txt',X'436166E9206F776C7320726561642E0A436166E9206F776C7320736C6565702E');
INSERT INTO "originals" VALUES('bbbbbbbbbbbbbbbbbbbbbbbb',0,'pets.txt',X'6361740A636F740A646F740A69636520637265616D0A');
CREATE INDEX items_by_owner ON items (owner);
COMMIT;
