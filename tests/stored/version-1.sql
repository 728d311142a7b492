-- Data as format version 1 stores it. Never edit it: every later version must open it.
PRAGMA application_id = 1299531597;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    staff INTEGER NOT NULL DEFAULT 0,
    banned INTEGER NOT NULL DEFAULT 0,
    created INTEGER NOT NULL
);
INSERT INTO "accounts" VALUES(1,'Zoë','zoe','scrypt$32768$8$1$2839401b6e7ff947a8dc38a2ad9c2a23$6a13f0e05703005f80f9f35c633b75341b2986475346f6baf014927b9723bd95',0,0,1893499200);
CREATE TABLE api_answers (
    realm TEXT NOT NULL,
    request TEXT NOT NULL,
    fingerprint BLOB NOT NULL,
    answer TEXT NOT NULL,
    at REAL NOT NULL,
    UNIQUE (realm, request)
);
CREATE TABLE belongings (
    realm TEXT NOT NULL,
    person TEXT NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (realm, person, name)
);
INSERT INTO "belongings" VALUES('local','ann','onfoot sheet','{"ranking":["SKL","INT","TAR","PIL"],"pilot":{"TAR":55,"PIL":40,"INT":70,"SKL":85}}');
INSERT INTO "belongings" VALUES('local','ann','prefs','{"dice":true}');
INSERT INTO "belongings" VALUES('local','bob','onfoot sheet','{"ranking":["TAR","INT","PIL","SKL"],"pilot":{},"chosen":true}');
INSERT INTO "belongings" VALUES('local','ash','shadowrun sheet','{"name":"Ash","ratings":{"intelligence":2,"stealth":2}}');
INSERT INTO "belongings" VALUES('local','gwen','encounters','{"vault":{"challenges":[{"name":"Ogre","stats":["TAR","SKL"],"tn":7,"written_successes":1,"hp":3,"full_hp":3},{"name":"Safe","stats":["INT"],"tn":11,"written_successes":1,"cost":"morale","hidden":true}],"summary":"Yours: Ogre and Safe.","threat":{},"shrinks":false}}');
INSERT INTO "belongings" VALUES('local','gwen','draft','{"text":"The ogre turns.","scene":3}');
CREATE TABLE cast_members (
    number INTEGER PRIMARY KEY,
    scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    person TEXT NOT NULL,
    UNIQUE (scene, person)
);
INSERT INTO "cast_members" VALUES(1,1,'gwen');
INSERT INTO "cast_members" VALUES(2,1,'zoe');
INSERT INTO "cast_members" VALUES(3,2,'fay');
INSERT INTO "cast_members" VALUES(4,2,'ash');
INSERT INTO "cast_members" VALUES(5,3,'gwen');
INSERT INTO "cast_members" VALUES(6,3,'ann');
INSERT INTO "cast_members" VALUES(7,3,'bob');
INSERT INTO "cast_members" VALUES(8,3,'zoe');
CREATE TABLE jottings (
    scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    name TEXT NOT NULL,
    person TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (scene, name, person)
) WITHOUT ROWID;
INSERT INTO "jottings" VALUES(1,'posed','zoe','{"at":1893499200.0,"beat":0}');
INSERT INTO "jottings" VALUES(3,'intent','ann','{"beat":1,"missed_defence":2}');
INSERT INTO "jottings" VALUES(3,'intent','bob','{"beat":1,"challenge":1,"words":"Ogre, with a club","missed_defence":2}');
INSERT INTO "jottings" VALUES(3,'intent','zoe','{"beat":1,"missed_defence":1}');
INSERT INTO "jottings" VALUES(3,'posed','ann','{"at":1893499200.0,"beat":1}');
INSERT INTO "jottings" VALUES(3,'undone','','{"before":{"number":10,"at":1893499200.0,"author":"gwen","label":"set Zo\u00eb to 1 HP","title":"","system":"onfoot","state":"{\"morale\":2,\"round\":2,\"beat\":1,\"may_open\":false,\"challenges\":[{\"name\":\"Ogre\",\"stats\":[\"TAR\",\"SKL\"],\"tn\":7,\"id\":1,\"written_successes\":1,\"hp\":2,\"full_hp\":3,\"assists\":1,\"relief\":{\"eased\":1}},{\"name\":\"Safe\",\"stats\":[\"INT\"],\"tn\":11,\"id\":2,\"written_successes\":1,\"cost\":\"morale\",\"hidden\":true}],\"challenges_made\":2,\"players\":[{\"id\":\"ann\",\"hp\":2,\"ranking\":[\"SKL\",\"INT\",\"TAR\",\"PIL\"]},{\"id\":\"bob\",\"hp\":3,\"ranking\":[\"TAR\",\"INT\",\"PIL\",\"SKL\"]},{\"id\":\"zoe\",\"hp\":1}],\"actions\":[{\"player\":\"ann\",\"deed\":\"assist\",\"challenge\":1,\"throw\":{\"faces\":[6,6],\"modifier\":3,\"stat\":\"SKL\"},\"success\":true,\"words\":\"A leg up\"}],\"threat\":{}}"},"stopped_at":9}');
CREATE TABLE journal (
    room INTEGER NOT NULL,
    seq INTEGER NOT NULL,
    at REAL NOT NULL,
    author TEXT NOT NULL,
    kind TEXT NOT NULL,
    text TEXT NOT NULL,
    detail TEXT NOT NULL,
    audience TEXT,
    PRIMARY KEY (room, seq)
) WITHOUT ROWID;
INSERT INTO "journal" VALUES(1,1,1893499200.0,'gwen','books','[OOC] Gwen starts a scene, "A Past Scene".','',NULL);
INSERT INTO "journal" VALUES(1,2,1893499200.0,'zoe','pose','Zoë waves.','',NULL);
INSERT INTO "journal" VALUES(1,3,1893499200.0,'zoe','roll','[GM only] Zoë rolls 1d6: 3.','3','["gwen", "zoe"]');
INSERT INTO "journal" VALUES(1,4,1893499200.0,'gwen','books','[OOC] Gwen publishes the scene.','',NULL);
INSERT INTO "journal" VALUES(1,5,1893499200.0,'gwen','books','[OOC] Gwen ends the scene.','',NULL);
INSERT INTO "journal" VALUES(1,6,1893499200.0,'gwen','books','[OOC] Gwen starts a scene.','',NULL);
INSERT INTO "journal" VALUES(1,7,1893499200.0,'gwen','books','[OOC] Gwen adds Ann, Bob and Zoë to the scene.','',NULL);
INSERT INTO "journal" VALUES(1,8,1893499200.0,'gwen','books','[OOC] Everyone has 3 HP.','',NULL);
INSERT INTO "journal" VALUES(1,9,1893499200.0,'gwen','challenge','Challenge: Ogre (TAR or SKL 7) - 1 successes, 3/3 HP','',NULL);
INSERT INTO "journal" VALUES(1,10,1893499200.0,'gwen','challenge','Challenge: Safe (INT ?) - 1 successes, 1/1 HP','',NULL);
INSERT INTO "journal" VALUES(1,11,1893499200.0,'gwen','books','[OOC] Safe: if it is not met, the party loses 1 morale.','',NULL);
INSERT INTO "journal" VALUES(1,12,1893499200.0,'gwen','books','[OOC] The party''s morale is 3.','',NULL);
INSERT INTO "journal" VALUES(1,13,1893499200.0,'ann','roll','Ann rolls 2d6+3: 11.','4 4',NULL);
INSERT INTO "journal" VALUES(1,14,1893499200.0,'ann','books','[OOC] Ann succeeds against Ogre: 1 of 1. Met!','',NULL);
INSERT INTO "journal" VALUES(1,15,1893499200.0,'gwen','books','[OOC] Ogre loses 1 HP: 2/3 left.','',NULL);
INSERT INTO "journal" VALUES(1,16,1893499200.0,'gwen','books','[OOC] Failing Safe costs 1 morale: 2/3 left.','',NULL);
INSERT INTO "journal" VALUES(1,17,1893499200.0,'gwen','books','[OOC] Ranged attack. Roll Intuition (INT) to defend.','',NULL);
INSERT INTO "journal" VALUES(1,18,1893499200.0,'gwen','roll','Gwen rolls 2d6+2: 8.','3 3',NULL);
INSERT INTO "journal" VALUES(1,19,1893499200.0,'gwen','books','[OOC] Gwen says, "Target Number is 8"','',NULL);
INSERT INTO "journal" VALUES(1,20,1893499200.0,'gwen','roll','Ann rolls 2d6+2: 4.','1 1',NULL);
INSERT INTO "journal" VALUES(1,21,1893499200.0,'gwen','books','[OOC] Ann is hit. Down to 2 HP.','',NULL);
INSERT INTO "journal" VALUES(1,22,1893499200.0,'gwen','roll','Bob rolls 2d6+2: 14.','6 6',NULL);
INSERT INTO "journal" VALUES(1,23,1893499200.0,'gwen','books','[OOC] Bob is safe.','',NULL);
INSERT INTO "journal" VALUES(1,24,1893499200.0,'gwen','roll','Zoë rolls 2d6+1: 13.','6 6',NULL);
INSERT INTO "journal" VALUES(1,25,1893499200.0,'gwen','books','[OOC] Zoë is safe. (No sheet, so +1 was used.)','',NULL);
INSERT INTO "journal" VALUES(1,26,1893499200.0,'gwen','books','[OOC] Round 2 begins.','',NULL);
INSERT INTO "journal" VALUES(1,27,1893499200.0,'gwen','challenge','Challenge: Ogre (TAR or SKL 7) - 1 successes, 2/3 HP','',NULL);
INSERT INTO "journal" VALUES(1,28,1893499200.0,'gwen','challenge','Challenge: Safe (INT ?) - 1 successes, 1/1 HP','',NULL);
INSERT INTO "journal" VALUES(1,29,1893499200.0,'gwen','challenge','Challenge: Ogre (TAR or SKL 6) - 1 successes, 2/3 HP','',NULL);
INSERT INTO "journal" VALUES(1,30,1893499200.0,'gwen','books','[OOC] Ogre: its TN is 1 lower this round, by the GM''s easing.','',NULL);
INSERT INTO "journal" VALUES(1,31,1893499200.0,'ann','ooc','[OOC] Ann says, "A leg up"','',NULL);
INSERT INTO "journal" VALUES(1,32,1893499200.0,'ann','roll','Ann rolls 2d6+3: 15.','6 6',NULL);
INSERT INTO "journal" VALUES(1,33,1893499200.0,'ann','books','[OOC] Ann assists against Ogre: the next attempt''s TN is 1 lower.','',NULL);
INSERT INTO "journal" VALUES(1,34,1893499200.0,'bob','ooc','[OOC] Bob says, "Ogre, with a club"','',NULL);
INSERT INTO "journal" VALUES(1,35,1893499200.0,'ann','pose','Ann crouches.','',NULL);
INSERT INTO "journal" VALUES(1,36,1893499200.0,'gwen','books','[OOC] Gwen sets Zoë to 1 HP.','',NULL);
INSERT INTO "journal" VALUES(1,37,1893499200.0,'gwen','books','[OOC] Gwen undoes change 10: Gwen set Zoë to 1 HP.','',NULL);
INSERT INTO "journal" VALUES(2,1,1893499200.0,'fay','books','[OOC] Fay starts a scene.','',NULL);
INSERT INTO "journal" VALUES(2,2,1893499200.0,'fay','books','[OOC] Terrain: shotgun ranges (short 10, medium 20, long 50, extreme 100 m).','',NULL);
INSERT INTO "journal" VALUES(2,3,1893499200.0,'ash','roll','Ash sneaks. Stealth 2 vs TN 4: 3 5 = 1 success, held for the scene','','["ash", "fay"]');
INSERT INTO "journal" VALUES(2,4,1893499200.0,'fay','roll','Guard looks for Ash at 5 m (shotgun ranges)
  TN 1 raised to 2 (short 4, stealth +1, obvious -4)
  Intelligence 2: 4 5 = 2 successes','','["fay"]');
INSERT INTO "journal" VALUES(2,5,1893499200.0,'fay','books','[OOC] Fay locks the room.','',NULL);
CREATE TABLE links (
    key TEXT PRIMARY KEY,
    scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    gm TEXT NOT NULL,
    UNIQUE (scene, gm)
) WITHOUT ROWID;
INSERT INTO "links" VALUES('ac7cea93ae6e34de3e91c5cad598808b',1,'');
CREATE TABLE message_of_the_day (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    text TEXT NOT NULL
);
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    realm TEXT NOT NULL,
    receipt TEXT NOT NULL DEFAULT (lower(hex(randomblob(8)))),
    audience TEXT NOT NULL,
    text TEXT NOT NULL
);
INSERT INTO "outbox" VALUES(1,'mush:mygame','881e5c72138860b4','room #0:1','Ann rolls 2d6: 7.');
CREATE TABLE people (
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL,
    named_at REAL NOT NULL,
    PRIMARY KEY (realm, id)
) WITHOUT ROWID;
INSERT INTO "people" VALUES('local','ann','Ann','ann',1893499200.0);
INSERT INTO "people" VALUES('local','ash','Ash','ash',1893499200.0);
INSERT INTO "people" VALUES('local','bob','Bob','bob',1893499200.0);
INSERT INTO "people" VALUES('local','fay','Fay','fay',1893499200.0);
INSERT INTO "people" VALUES('local','gwen','Gwen','gwen',1893499200.0);
INSERT INTO "people" VALUES('local','zoe','Zoë','zoe',1893499200.0);
CREATE TABLE rooms (
    number INTEGER PRIMARY KEY,
    realm TEXT NOT NULL,
    id TEXT NOT NULL,
    name TEXT NOT NULL,
    recorded INTEGER NOT NULL DEFAULT 0,
    UNIQUE (realm, id)
);
INSERT INTO "rooms" VALUES(1,'local','lobby','Lobby',0);
INSERT INTO "rooms" VALUES(2,'local','woods','Woods',0);
CREATE TABLE scenes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    room INTEGER NOT NULL REFERENCES rooms,
    started REAL NOT NULL,
    after_seq INTEGER NOT NULL,
    ended REAL,
    last_seq INTEGER,
    gms TEXT NOT NULL DEFAULT '[]',
    published INTEGER NOT NULL DEFAULT 0,
    admitted TEXT
);
INSERT INTO "scenes" VALUES(1,1,1893499200.0,0,1893499200.0,5,'["gwen"]',1,NULL);
INSERT INTO "scenes" VALUES(2,2,1893499200.0,0,NULL,NULL,'["fay"]',0,'["fay", "ash"]');
INSERT INTO "scenes" VALUES(3,1,1893499200.0,5,NULL,NULL,'["gwen"]',0,NULL);
CREATE TABLE snapshots (
    scene INTEGER NOT NULL REFERENCES scenes ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at REAL NOT NULL,
    author TEXT NOT NULL,
    label TEXT NOT NULL,
    title TEXT NOT NULL,
    system TEXT NOT NULL,
    state TEXT NOT NULL,
    anonymous INTEGER NOT NULL,
    PRIMARY KEY (scene, number)
);
INSERT INTO "snapshots" VALUES(1,0,1893499200.0,'gwen','started the scene','A Past Scene','onfoot','{}',0);
INSERT INTO "snapshots" VALUES(2,0,1893499200.0,'fay','started the scene','','onfoot','{}',0);
INSERT INTO "snapshots" VALUES(2,1,1893499200.0,'fay','set the terrain','','shadowrun','{"terrain":"shotgun"}',0);
INSERT INTO "snapshots" VALUES(2,2,1893499200.0,'fay','changed a sheet','','shadowrun','{"terrain":"shotgun","sheets":{"npc:guard":{"name":"Guard","ratings":{"intelligence":2}}}}',0);
INSERT INTO "snapshots" VALUES(2,3,1893499200.0,'ash','made a hidden test','','shadowrun','{"terrain":"shotgun","sheets":{"npc:guard":{"name":"Guard","ratings":{"intelligence":2}}},"hiders":{"player:ash":{"sneak":{"stealth":{"totals":[3,5]}}}}}',1);
INSERT INTO "snapshots" VALUES(2,4,1893499200.0,'fay','made a hidden test','','shadowrun','{"terrain":"shotgun","sheets":{"npc:guard":{"name":"Guard","ratings":{"intelligence":2}}},"hiders":{"player:ash":{"sneak":{"stealth":{"totals":[3,5]}},"spotted_by":{"npc:guard":2},"looks":1}}}',1);
INSERT INTO "snapshots" VALUES(3,0,1893499200.0,'gwen','started the scene','','onfoot','{}',0);
INSERT INTO "snapshots" VALUES(3,1,1893499200.0,'gwen','added Ann, Bob and Zoë','','onfoot','{"players":[{"id":"ann","hp":3},{"id":"bob","hp":3},{"id":"zoe","hp":3}]}',0);
INSERT INTO "snapshots" VALUES(3,2,1893499200.0,'gwen','set the threat','','onfoot','{"players":[{"id":"ann","hp":3},{"id":"bob","hp":3},{"id":"zoe","hp":3}],"threat":{}}',0);
INSERT INTO "snapshots" VALUES(3,3,1893499200.0,'gwen','posted Ogre','','onfoot','{"challenges":[{"name":"Ogre","stats":["TAR","SKL"],"tn":7,"id":1,"written_successes":1,"hp":3,"full_hp":3}],"challenges_made":1,"players":[{"id":"ann","hp":3},{"id":"bob","hp":3},{"id":"zoe","hp":3}],"threat":{}}',0);
INSERT INTO "snapshots" VALUES(3,4,1893499200.0,'gwen','posted Safe','','onfoot','{"morale":3,"challenges":[{"name":"Ogre","stats":["TAR","SKL"],"tn":7,"id":1,"written_successes":1,"hp":3,"full_hp":3},{"name":"Safe","stats":["INT"],"tn":11,"id":2,"written_successes":1,"cost":"morale","hidden":true}],"challenges_made":2,"players":[{"id":"ann","hp":3},{"id":"bob","hp":3},{"id":"zoe","hp":3}],"threat":{}}',0);
INSERT INTO "snapshots" VALUES(3,5,1893499200.0,'ann','rolled 11 against Ogre','','onfoot','{"morale":3,"challenges":[{"name":"Ogre","stats":["TAR","SKL"],"tn":7,"id":1,"written_successes":1,"hp":3,"full_hp":3},{"name":"Safe","stats":["INT"],"tn":11,"id":2,"written_successes":1,"cost":"morale","hidden":true}],"challenges_made":2,"players":[{"id":"ann","hp":3,"ranking":["SKL","INT","TAR","PIL"]},{"id":"bob","hp":3},{"id":"zoe","hp":3}],"actions":[{"player":"ann","deed":"attempt","challenge":1,"throw":{"faces":[4,4],"modifier":3,"stat":"SKL"},"success":true}],"threat":{}}',0);
INSERT INTO "snapshots" VALUES(3,6,1893499200.0,'gwen','made a ranged attack','','onfoot','{"morale":2,"phase":"closed","may_open":false,"challenges":[{"name":"Ogre","stats":["TAR","SKL"],"tn":7,"id":1,"written_successes":1,"hp":2,"full_hp":3},{"name":"Safe","stats":["INT"],"tn":11,"id":2,"written_successes":1,"cost":"morale","hidden":true}],"challenges_made":2,"players":[{"id":"ann","hp":3,"ranking":["SKL","INT","TAR","PIL"],"owes_defence":true},{"id":"bob","hp":3,"owes_defence":true},{"id":"zoe","hp":3,"owes_defence":true}],"actions":[{"player":"ann","deed":"attempt","challenge":1,"throw":{"faces":[4,4],"modifier":3,"stat":"SKL"},"success":true}],"attack":{"reach":"ranged","tn":8},"threat":{}}',0);
INSERT INTO "snapshots" VALUES(3,7,1893499200.0,'gwen','began round 2','','onfoot','{"morale":2,"round":2,"beat":1,"may_open":false,"challenges":[{"name":"Ogre","stats":["TAR","SKL"],"tn":7,"id":1,"written_successes":1,"hp":2,"full_hp":3},{"name":"Safe","stats":["INT"],"tn":11,"id":2,"written_successes":1,"cost":"morale","hidden":true}],"challenges_made":2,"players":[{"id":"ann","hp":2,"ranking":["SKL","INT","TAR","PIL"],"just_hit":true},{"id":"bob","hp":3,"ranking":["TAR","INT","PIL","SKL"]},{"id":"zoe","hp":3}],"threat":{}}',0);
INSERT INTO "snapshots" VALUES(3,8,1893499200.0,'gwen','eased Ogre by 1','','onfoot','{"morale":2,"round":2,"beat":1,"may_open":false,"challenges":[{"name":"Ogre","stats":["TAR","SKL"],"tn":7,"id":1,"written_successes":1,"hp":2,"full_hp":3,"relief":{"eased":1}},{"name":"Safe","stats":["INT"],"tn":11,"id":2,"written_successes":1,"cost":"morale","hidden":true}],"challenges_made":2,"players":[{"id":"ann","hp":2,"ranking":["SKL","INT","TAR","PIL"],"just_hit":true},{"id":"bob","hp":3,"ranking":["TAR","INT","PIL","SKL"]},{"id":"zoe","hp":3}],"threat":{}}',0);
INSERT INTO "snapshots" VALUES(3,9,1893499200.0,'ann','rolled 15 to assist against Ogre','','onfoot','{"morale":2,"round":2,"beat":1,"may_open":false,"challenges":[{"name":"Ogre","stats":["TAR","SKL"],"tn":7,"id":1,"written_successes":1,"hp":2,"full_hp":3,"assists":1,"relief":{"eased":1}},{"name":"Safe","stats":["INT"],"tn":11,"id":2,"written_successes":1,"cost":"morale","hidden":true}],"challenges_made":2,"players":[{"id":"ann","hp":2,"ranking":["SKL","INT","TAR","PIL"]},{"id":"bob","hp":3,"ranking":["TAR","INT","PIL","SKL"]},{"id":"zoe","hp":3}],"actions":[{"player":"ann","deed":"assist","challenge":1,"throw":{"faces":[6,6],"modifier":3,"stat":"SKL"},"success":true,"words":"A leg up"}],"threat":{}}',0);
CREATE TABLE tokens (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    realm TEXT NOT NULL,
    sha256 BLOB NOT NULL UNIQUE,
    created REAL NOT NULL
);
INSERT INTO "tokens" VALUES(1,'api:mygame',X'803C708A024DE8ABC66201BAA7D03B908FB30700D6626E4005F80EDCD3284375',1893499200.0);
CREATE TABLE visits (
    person TEXT NOT NULL,
    number INTEGER NOT NULL,
    room INTEGER NOT NULL REFERENCES rooms,
    after_seq INTEGER NOT NULL,
    last_seq INTEGER,
    seen_seq INTEGER,
    PRIMARY KEY (person, number)
) WITHOUT ROWID;
INSERT INTO "visits" VALUES('ann',1,1,0,NULL,NULL);
INSERT INTO "visits" VALUES('ash',1,1,0,5,5);
INSERT INTO "visits" VALUES('ash',2,2,0,NULL,NULL);
INSERT INTO "visits" VALUES('bob',1,1,0,NULL,NULL);
INSERT INTO "visits" VALUES('fay',1,1,0,5,5);
INSERT INTO "visits" VALUES('fay',2,2,0,NULL,NULL);
INSERT INTO "visits" VALUES('gwen',1,1,0,NULL,NULL);
INSERT INTO "visits" VALUES('zoe',1,1,0,NULL,NULL);
CREATE INDEX people_by_name ON people (realm, name_key, named_at);
CREATE INDEX visits_under_way ON visits (person) WHERE seen_seq IS NULL;
CREATE INDEX visits_by_room ON visits (room) WHERE last_seq IS NULL;
CREATE INDEX scenes_by_room ON scenes (room, id);
CREATE UNIQUE INDEX scenes_under_way ON scenes (room) WHERE ended IS NULL;
CREATE INDEX cast_by_person ON cast_members (person, scene);
CREATE INDEX api_answers_by_age ON api_answers (at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('scenes',3);
INSERT INTO "sqlite_sequence" VALUES('accounts',1);
INSERT INTO "sqlite_sequence" VALUES('outbox',1);
INSERT INTO "sqlite_sequence" VALUES('tokens',1);
COMMIT;
