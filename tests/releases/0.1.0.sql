BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE campaigns (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	guild_id INTEGER NOT NULL, 
	last_flow INTEGER NOT NULL, 
	deleted_at INTEGER, 
	former_places TEXT, 
	data TEXT NOT NULL
);
INSERT INTO "campaigns" VALUES(1,1588934868153139200,4,NULL,NULL,'{"name":"Drinax","rules":"Spacehounds","gm_ids":[1588934868316717056],"gm_seen_at":1798901994,"settings":{"deadline":null},"players":{"1588934868325105664":{"active_id":1},"1588934868333494272":{"active_id":2,"away_until":1799161194}},"skills":[{"name":"Xenology"}],"talents":[{"name":"Light Step","effects":[{"dm":1,"skills":[{"skill":"Stealth"}]}]},{"name":"Sleeper"},{"name":"Old Debt"}],"tech":[{"name":"Asim","overall":7}]}');
CREATE TABLE changes (
	id INTEGER NOT NULL, 
	campaign_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	character_id INTEGER, 
	user_id INTEGER, 
	audience TEXT NOT NULL, 
	data TEXT NOT NULL, 
	CONSTRAINT pk_changes PRIMARY KEY (id), 
	CONSTRAINT fk_changes_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "changes" VALUES(1,1,'130e150038eefcb5',1,1588934868325105664,'owner','{"key":"130e150038eefcb5","at":1798901994,"user_id":1588934868325105664,"summary":"Created","audience":"owner","after":{"id":1,"name":"Kathya","owner_id":1588934868325105664,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]}}}');
INSERT INTO "changes" VALUES(2,1,'a9165951959ea248',2,1588934868333494272,'owner','{"key":"a9165951959ea248","at":1798901994,"user_id":1588934868333494272,"summary":"Created","audience":"owner","after":{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]}}}');
INSERT INTO "changes" VALUES(3,1,'00b1c14e8315d379',NULL,1588934868316717056,'table','{"key":"00b1c14e8315d379","at":1798901994,"user_id":1588934868316717056,"summary":"Changed the settings","audience":"table"}');
INSERT INTO "changes" VALUES(4,1,'62e51610b277c8dc',NULL,1588934868316717056,'table','{"key":"62e51610b277c8dc","at":1798901994,"user_id":1588934868316717056,"summary":"Defined the skill Xenology","audience":"table"}');
INSERT INTO "changes" VALUES(5,1,'49c6e0ef04c1fddf',3,1588934868316717056,'owner','{"key":"49c6e0ef04c1fddf","at":1798901994,"user_id":1588934868316717056,"summary":"Created","audience":"owner","after":{"id":3,"name":"Warden","owner_id":null,"sheet":{"scores":[10,8,10,6,6,6],"skills":[{"name":{"skill":"Recon"},"level":2}]}}}');
INSERT INTO "changes" VALUES(6,1,'fe1453b6fca89358',1,1588934868316717056,'owner','{"key":"fe1453b6fca89358","at":1798901994,"user_id":1588934868316717056,"summary":"Wealth 8: DM +0, Credit score Cr3,000","audience":"owner","before":{"id":1,"name":"Kathya","owner_id":1588934868325105664,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]}},"after":{"id":1,"name":"Kathya","owner_id":1588934868325105664,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"wealth":{"rating":8}}}');
INSERT INTO "changes" VALUES(7,1,'16469b13ab06057f',NULL,1588934868316717056,'gm','{"key":"16469b13ab06057f","at":1798901994,"user_id":1588934868316717056,"summary":"Wrote the talent Light Step: +1 Stealth","audience":"gm"}');
INSERT INTO "changes" VALUES(8,1,'81615c4bbdf8e805',1,1588934868316717056,'owner','{"key":"81615c4bbdf8e805","at":1798901994,"user_id":1588934868316717056,"summary":"Has the talent Light Step (owner)","audience":"owner","before":{"id":1,"name":"Kathya","owner_id":1588934868325105664,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"wealth":{"rating":8}},"after":{"id":1,"name":"Kathya","owner_id":1588934868325105664,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]}}');
INSERT INTO "changes" VALUES(9,1,'6fbacb79d3099de7',NULL,1588934868316717056,'gm','{"key":"6fbacb79d3099de7","at":1798901994,"user_id":1588934868316717056,"summary":"Wrote the talent Sleeper: no effect on dice","audience":"gm"}');
INSERT INTO "changes" VALUES(10,1,'718524f4379bd77a',2,1588934868316717056,'gm','{"key":"718524f4379bd77a","at":1798901994,"user_id":1588934868316717056,"summary":"Has the talent Sleeper (gm)","audience":"gm","before":{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]}},"after":{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"talents":[{"name":"Sleeper","audience":"gm"}]}}');
INSERT INTO "changes" VALUES(11,1,'53b4e310f950a551',2,1588934868316717056,'owner','{"key":"53b4e310f950a551","at":1798901994,"user_id":1588934868316717056,"summary":"PSI 9 (owner)","audience":"owner","before":{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"talents":[{"name":"Sleeper","audience":"gm"}]},"after":{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":9,"audience":"owner"}}}');
INSERT INTO "changes" VALUES(12,1,'399415c55bf2f471',2,1588934868316717056,'owner','{"key":"399415c55bf2f471","at":1798901994,"user_id":1588934868316717056,"summary":"Has the power Life Detection, level 0 (owner)","audience":"owner","before":{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":9,"audience":"owner"}},"after":{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":9,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}}}');
INSERT INTO "changes" VALUES(13,1,'5b7a27941dcb2ff2',NULL,1588934868316717056,'table','{"key":"5b7a27941dcb2ff2","at":1798901994,"user_id":1588934868316717056,"summary":"Set Asim to TL 7","audience":"table"}');
INSERT INTO "changes" VALUES(14,1,'6854923499dfa8af',2,1588934868333494272,'owner','{"key":"6854923499dfa8af","at":1798901994,"user_id":1588934868333494272,"summary":"Used Life Detection: 8 of 9 PSI points left","audience":"owner","before":{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":9,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}},"after":{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":8,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}}}');
INSERT INTO "changes" VALUES(15,1,'4c890ada9a688395',1,1588934868325105664,'owner','{"key":"4c890ada9a688395","at":1798901994,"user_id":1588934868325105664,"summary":"Xenology unskilled → 1","audience":"owner","before":{"id":1,"name":"Kathya","owner_id":1588934868325105664,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]},"after":{"id":1,"name":"Kathya","owner_id":1588934868325105664,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2},{"name":{"skill":"Xenology"},"level":1}]},"played":true,"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]}}');
INSERT INTO "changes" VALUES(16,1,'ed05061cf08ed09c',1,1588934868325105664,'owner','{"key":"ed05061cf08ed09c","at":1798901994,"user_id":1588934868325105664,"summary":"Took 3 damage: END 7 → 4","audience":"owner","before":{"id":1,"name":"Kathya","owner_id":1588934868325105664,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2},{"name":{"skill":"Xenology"},"level":1}]},"played":true,"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]},"after":{"id":1,"name":"Kathya","owner_id":1588934868325105664,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2},{"name":{"skill":"Xenology"},"level":1}],"wounds":[0,0,3]},"played":true,"recent_wounds":{"since":1798901994,"before":[0,0,0],"blows":[{"amount":3}]},"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]}}');
INSERT INTO "changes" VALUES(17,1,'3019e91d63130557',NULL,1588934868316717056,'gm','{"key":"3019e91d63130557","at":1798901994,"user_id":1588934868316717056,"summary":"Wrote the talent Old Debt: no effect on dice","audience":"gm"}');
INSERT INTO "changes" VALUES(18,1,'d608f4834f5f520c',2,1588934868316717056,'owner','{"key":"d608f4834f5f520c","at":1798901994,"user_id":1588934868316717056,"summary":"Has the talent Old Debt (owner)","audience":"owner","before":{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":8,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}},"after":{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"talents":[{"name":"Sleeper","audience":"gm"},{"name":"Old Debt","audience":"owner"}],"psi":{"rating":9,"points":8,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}}}');
CREATE TABLE characters (
	campaign_id INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	data TEXT NOT NULL, 
	CONSTRAINT pk_characters PRIMARY KEY (campaign_id, id), 
	CONSTRAINT fk_characters_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "characters" VALUES(1,3,'{"id":3,"name":"Warden","owner_id":null,"sheet":{"scores":[10,8,10,6,6,6],"skills":[{"name":{"skill":"Recon"},"level":2}]},"played":true,"appeared":true}');
INSERT INTO "characters" VALUES(1,1,'{"id":1,"name":"Kathya","owner_id":1588934868325105664,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2},{"name":{"skill":"Xenology"},"level":1}],"wounds":[0,0,3]},"played":true,"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]}');
INSERT INTO "characters" VALUES(1,2,'{"id":2,"name":"Bren","owner_id":1588934868333494272,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"talents":[{"name":"Sleeper","audience":"gm"},{"name":"Old Debt","audience":"owner"}],"psi":{"rating":9,"points":8,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}}');
CREATE TABLE departures (
	guild_id INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	CONSTRAINT pk_departures PRIMARY KEY (guild_id)
);
CREATE TABLE drafts (
	"key" TEXT NOT NULL, 
	campaign_id INTEGER NOT NULL, 
	user_id INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	data TEXT NOT NULL, 
	CONSTRAINT pk_drafts PRIMARY KEY ("key"), 
	CONSTRAINT fk_drafts_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "drafts" VALUES('66a72b54b66a6ca8',1,1588934868325105664,1798901994,'{"found":{"scores":[7,8,7,8,7,8],"name":"Oskar","skills":[{"name":{"skill":"Pilot"},"level":1},{"name":{"skill":"Admin"},"level":2}]},"npc":false,"player_id":null}');
CREATE TABLE flows (
	campaign_id INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	due_at INTEGER, 
	data TEXT NOT NULL, 
	CONSTRAINT pk_flows PRIMARY KEY (campaign_id, id), 
	CONSTRAINT fk_flows_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "flows" VALUES(1,1,1798988394,'{"id":1,"kind":"turn","channel_id":1588934868169916416,"starter_id":1588934868316717056,"started_at":1798901994,"task":{},"seats":[{"name":"Bren","character_id":2},{"name":"Kathya","character_id":1}],"remind_at":1798988394,"message_id":1588934868589346816,"by_gm":true,"fight":{"order":"sides","combatants":[{"name":"Bren","side":"party","character_id":2,"initiative":6,"dexterity":9},{"name":"Kathya","side":"party","character_id":1,"initiative":4,"dexterity":9}]}}');
INSERT INTO "flows" VALUES(1,2,1798988394,'{"id":2,"kind":"contest","channel_id":1588934868169916416,"starter_id":1588934868325105664,"started_at":1798901994,"task":{"skill":{"skill":"Stealth"}},"seats":[{"name":"Kathya","character_id":1,"role":"actor","standing":"done","task":{"skill":{"skill":"Stealth"},"characteristic":"DEX"},"hand":{"skill":[{"label":"Stealth","value":2}],"characteristic":[{"label":"DEX","value":1}],"others":[{"label":"Light Step","value":1,"audience":"owner"}],"edges":["none"]}},{"name":"Bren","character_id":2,"task":{"skill":{"skill":"Stealth"}}}],"remind_at":1798988394,"message_id":1588934868618706944}');
INSERT INTO "flows" VALUES(1,3,1798988394,'{"id":3,"kind":"teamwork","channel_id":1588934868169916416,"starter_id":1588934868333494272,"started_at":1798901994,"task":{"skill":{"skill":"Recon"}},"seats":[{"name":"Bren","character_id":2,"role":"actor","task":{"skill":{"skill":"Recon"}}}],"remind_at":1798988394,"message_id":1588934868631289856}');
INSERT INTO "flows" VALUES(1,4,1798988394,'{"id":4,"kind":"request","channel_id":1588934868169916416,"starter_id":1588934868316717056,"started_at":1798901994,"task":{"skill":{"skill":"Recon"},"note":"the open request"},"seats":[{"name":"Kathya","character_id":1}],"remind_at":1798988394,"message_id":1588934868656455680,"by_gm":true}');
CREATE TABLE outbox (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	campaign_id INTEGER NOT NULL, 
	user_id INTEGER, 
	flow_id INTEGER, 
	message_id INTEGER, 
	attempts INTEGER NOT NULL, 
	due_at INTEGER, 
	data TEXT NOT NULL, 
	CONSTRAINT fk_outbox_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "outbox" VALUES(19,1,1588934868333494272,NULL,NULL,1,NULL,'{"route":"user","to":1588934868333494272,"card":"{\"title\":\"✨ Bren''s talent comes to light: Old Debt\",\"footer\":\"Only you and the GM know; the table sees an unnamed modifier\",\"tone\":9069522}"}');
CREATE TABLE places (
	channel_id INTEGER NOT NULL, 
	campaign_id INTEGER NOT NULL, 
	CONSTRAINT pk_places PRIMARY KEY (channel_id), 
	CONSTRAINT fk_places_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "places" VALUES(1588934868169916416,1);
CREATE TABLE posts (
	message_id INTEGER NOT NULL, 
	campaign_id INTEGER NOT NULL, 
	user_id INTEGER, 
	data TEXT NOT NULL, 
	CONSTRAINT pk_posts PRIMARY KEY (message_id), 
	CONSTRAINT fk_posts_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "posts" VALUES(1588934868580958208,1,1588934868325105664,'{"name":"Kathya","webhook_id":1588934868576763904}');
CREATE TABLE rolls (
	campaign_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	at INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	character_id INTEGER, 
	roller_id INTEGER, 
	visibility TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	message_id INTEGER, 
	data TEXT NOT NULL, 
	CONSTRAINT pk_rolls PRIMARY KEY (campaign_id, number), 
	CONSTRAINT fk_rolls_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "rolls" VALUES(1,1,1798901994,'check',1,1588934868325105664,'table','Stealth',1588934868459323392,'{"number":1,"at":1798901994,"kind":"check","title":"Stealth (DEX)","roll":{"throws":[{"faces":[6,5,6],"value":12,"dropped":[1]}],"modifiers":[{"label":"Stealth","value":2},{"label":"DEX","value":1},{"label":"smoke","value":1,"source":"typed"},{"label":"Light Step","value":1,"audience":"owner"}],"total":17,"edge":"advantage","target":8,"success":true,"chance":0.9953703703703703},"channel_id":1588934868169916416,"roller_id":1588934868325105664,"character_id":1,"character":"Kathya","player_id":1588934868325105664,"task":{"skill":{"skill":"Stealth"},"characteristic":"DEX","target":8,"edges":["advantage"],"dms":[{"label":"smoke","value":1,"source":"typed"}]},"note":"past Zoë''s post","subject":"Stealth","amendments":[{"at":1798901994,"gm_id":1588934868316717056,"title":"Stealth (DEX)","roll":{"throws":[{"faces":[6,5,6],"value":12,"dropped":[1]}],"modifiers":[{"label":"Stealth","value":2},{"label":"DEX","value":1},{"label":"smoke","value":1,"source":"typed"},{"label":"Light Step","value":1,"audience":"owner"}],"total":17,"edge":"advantage","target":10,"success":true,"chance":0.9490740740740741}}]}');
INSERT INTO "rolls" VALUES(1,2,1798901994,'check',1,1588934868325105664,'private','Recon',NULL,'{"number":2,"at":1798901994,"kind":"check","title":"Recon (INT)","roll":{"throws":[{"faces":[2,6],"value":8}],"modifiers":[{"label":"Recon","value":1},{"label":"INT","value":0}],"total":9,"target":8,"success":true,"chance":0.5833333333333334},"channel_id":1588934868169916416,"roller_id":1588934868325105664,"visibility":"private","character_id":1,"character":"Kathya","player_id":1588934868325105664,"task":{"skill":{"skill":"Recon"},"characteristic":"INT"},"subject":"Recon"}');
INSERT INTO "rolls" VALUES(1,3,1798901994,'check',2,1588934868333494272,'blind','Recon',NULL,'{"number":3,"at":1798901994,"kind":"check","title":"Recon (INT)","roll":{"throws":[{"faces":[1,2],"value":3}],"modifiers":[{"label":"Recon","value":1},{"label":"INT","value":0}],"total":4,"target":8,"success":false,"chance":0.5833333333333334},"channel_id":1588934868169916416,"roller_id":1588934868333494272,"visibility":"blind","character_id":2,"character":"Bren","player_id":1588934868333494272,"task":{"skill":{"skill":"Recon"},"characteristic":"INT"},"subject":"Recon"}');
INSERT INTO "rolls" VALUES(1,4,1798901994,'dice',2,1588934868333494272,'table','',1588934868501266432,'{"number":4,"at":1798901994,"kind":"dice","title":"3D6kh2+1","roll":{"throws":[{"faces":[2,6,3],"value":9,"dropped":[0],"notation":"3D6kh2"}],"modifiers":[{"label":"","value":1,"source":"typed"}],"total":10},"channel_id":1588934868169916416,"roller_id":1588934868333494272,"character_id":2,"character":"Bren","player_id":1588934868333494272}');
INSERT INTO "rolls" VALUES(1,5,1798901994,'check',3,1588934868316717056,'table','Recon',1588934868513849344,'{"number":5,"at":1798901994,"kind":"check","title":"Recon (INT)","roll":{"throws":[{"faces":[1,6],"value":7}],"modifiers":[{"label":"Recon","value":2,"concealed":true},{"label":"INT","value":0,"concealed":true}],"total":9,"target":8,"success":true,"chance":0.7222222222222222},"channel_id":1588934868169916416,"roller_id":1588934868316717056,"character_id":3,"character":"Warden","task":{"skill":{"skill":"Recon"},"characteristic":"INT"},"concealed":true,"subject":"Recon"}');
INSERT INTO "rolls" VALUES(1,6,1798901994,'power',2,1588934868333494272,'private','',NULL,'{"number":6,"at":1798901994,"kind":"power","title":"Life Detection","roll":{"throws":[{"faces":[5,4],"value":9}],"modifiers":[{"label":"Telepathy","value":0},{"label":"PSI","value":1}],"total":10,"target":4,"success":true,"chance":0.9722222222222222},"channel_id":1588934868169916416,"roller_id":1588934868333494272,"visibility":"private","character_id":2,"character":"Bren","player_id":1588934868333494272}');
INSERT INTO "rolls" VALUES(1,7,1798901994,'initiative',1,1588934868316717056,'table','',NULL,'{"number":7,"at":1798901994,"kind":"initiative","title":"Initiative","roll":{"throws":[{"faces":[1,2],"value":3}],"modifiers":[{"label":"DEX","value":1}],"total":4},"channel_id":1588934868169916416,"roller_id":1588934868316717056,"character_id":1,"character":"Kathya","player_id":1588934868325105664}');
INSERT INTO "rolls" VALUES(1,8,1798901994,'initiative',2,1588934868316717056,'table','',NULL,'{"number":8,"at":1798901994,"kind":"initiative","title":"Initiative","roll":{"throws":[{"faces":[2,3],"value":5}],"modifiers":[{"label":"DEX","value":1}],"total":6},"channel_id":1588934868169916416,"roller_id":1588934868316717056,"character_id":2,"character":"Bren","player_id":1588934868333494272}');
CREATE TABLE tallies (
	campaign_id INTEGER NOT NULL, 
	character_id INTEGER NOT NULL, 
	reader_id INTEGER NOT NULL, 
	veiled INTEGER NOT NULL, 
	edge TEXT NOT NULL, 
	pips INTEGER NOT NULL, 
	rolls INTEGER NOT NULL, 
	checks INTEGER NOT NULL, 
	successes INTEGER NOT NULL, 
	chances FLOAT NOT NULL, 
	CONSTRAINT pk_tallies PRIMARY KEY (campaign_id, character_id, reader_id, veiled, edge, pips), 
	CONSTRAINT fk_tallies_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
)
 WITHOUT ROWID

;
INSERT INTO "tallies" VALUES(1,1,0,0,'advantage',12,1,1,1,9.9537037037037034981e-01);
INSERT INTO "tallies" VALUES(1,1,0,0,'none',3,1,0,0,0.0);
INSERT INTO "tallies" VALUES(1,1,1588934868325105664,0,'none',8,1,1,1,5.8333333333333337034e-01);
INSERT INTO "tallies" VALUES(1,2,-1,0,'none',3,1,1,0,5.8333333333333337034e-01);
INSERT INTO "tallies" VALUES(1,2,0,0,'none',5,1,0,0,0.0);
INSERT INTO "tallies" VALUES(1,2,1588934868333494272,0,'none',9,1,1,1,9.72222222222222209886e-01);
INSERT INTO "tallies" VALUES(1,3,-1,1,'none',7,1,1,1,7.22222222222222209886e-01);
CREATE INDEX campaigns_by_guild ON campaigns (guild_id);
CREATE INDEX places_by_campaign ON places (campaign_id);
CREATE INDEX flows_by_due ON flows (due_at);
CREATE INDEX rolls_by_character ON rolls (campaign_id, character_id, number);
CREATE INDEX rolls_by_kind ON rolls (campaign_id, kind, number) WHERE kind != 'check';
CREATE INDEX rolls_by_visibility ON rolls (campaign_id, visibility, number) WHERE visibility != 'table';
CREATE VIEW tally_marks AS SELECT
    campaign_id, number,
    coalesce(character_id, 0) AS character_id,
    CASE WHEN json_extract(data, '$.concealed') THEN -1
         WHEN visibility = 'table' THEN 0
         WHEN visibility = 'private' THEN coalesce(roller_id, -1)
         ELSE -1 END AS reader_id,
    instr(json_extract(data, '$.roll.modifiers'), '"concealed":true') > 0 AS veiled,
    coalesce(json_extract(data, '$.roll.edge'), 'none') AS edge,
    json_extract(data, '$.roll.throws[0].value') AS pips,
    1 AS rolls,
    json_extract(data, '$.roll.chance') IS NOT NULL AS checks,
    json_extract(data, '$.roll.chance') IS NOT NULL AND json_extract(data, '$.roll.success') IS 1 AS successes,
    coalesce(json_extract(data, '$.roll.chance'), 0) AS chances
FROM rolls
WHERE json_array_length(data, '$.roll.throws') = 1
    AND json_extract(data, '$.roll.throws[0].sides') IS NULL
    AND (json_extract(data, '$.roll.edge') IS NOT NULL
        OR json_array_length(data, '$.roll.throws[0].faces') = 2
        AND json_extract(data, '$.roll.throws[0].value')
            = json_extract(data, '$.roll.throws[0].faces[0]') + json_extract(data, '$.roll.throws[0].faces[1]'));
CREATE TRIGGER tally_new AFTER INSERT ON rolls BEGIN
    INSERT INTO tallies
    SELECT campaign_id, character_id, reader_id, veiled, edge, pips,
        +rolls, +checks, +successes, +chances
    FROM tally_marks WHERE campaign_id = NEW.campaign_id AND number = NEW.number
    ON CONFLICT (campaign_id, character_id, reader_id, veiled, edge, pips) DO UPDATE SET
        rolls = rolls + excluded.rolls, checks = checks + excluded.checks,
        successes = successes + excluded.successes, chances = chances + excluded.chances;
END;
CREATE TRIGGER untally_changed BEFORE UPDATE OF data ON rolls BEGIN
    INSERT INTO tallies
    SELECT campaign_id, character_id, reader_id, veiled, edge, pips,
        -rolls, -checks, -successes, -chances
    FROM tally_marks WHERE campaign_id = OLD.campaign_id AND number = OLD.number
    ON CONFLICT (campaign_id, character_id, reader_id, veiled, edge, pips) DO UPDATE SET
        rolls = rolls + excluded.rolls, checks = checks + excluded.checks,
        successes = successes + excluded.successes, chances = chances + excluded.chances;
END;
CREATE TRIGGER tally_changed AFTER UPDATE OF data ON rolls BEGIN
    INSERT INTO tallies
    SELECT campaign_id, character_id, reader_id, veiled, edge, pips,
        +rolls, +checks, +successes, +chances
    FROM tally_marks WHERE campaign_id = NEW.campaign_id AND number = NEW.number
    ON CONFLICT (campaign_id, character_id, reader_id, veiled, edge, pips) DO UPDATE SET
        rolls = rolls + excluded.rolls, checks = checks + excluded.checks,
        successes = successes + excluded.successes, chances = chances + excluded.chances;
END;
CREATE INDEX changes_by_character ON changes (campaign_id, character_id);
CREATE INDEX drafts_by_campaign ON drafts (campaign_id);
CREATE INDEX posts_by_campaign ON posts (campaign_id);
CREATE INDEX outbox_by_due ON outbox (due_at);
CREATE INDEX outbox_by_campaign ON outbox (campaign_id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('campaigns',1);
INSERT INTO "sqlite_sequence" VALUES('outbox',22);
COMMIT;
