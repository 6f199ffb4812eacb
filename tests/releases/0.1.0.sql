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
INSERT INTO "campaigns" VALUES(1,1588925401189580800,4,NULL,NULL,'{"name":"Drinax","rules":"Spacehounds","gm_ids":[1588925401353158656],"gm_seen_at":1798899738,"settings":{"deadline":null},"players":{"1588925401361547264":{"active_id":1},"1588925401369935872":{"active_id":2,"away_until":1799158939}},"skills":[{"name":"Xenology"}],"talents":[{"name":"Light Step","effects":[{"dm":1,"skills":[{"skill":"Stealth"}]}]},{"name":"Sleeper"},{"name":"Old Debt"}],"tech":[{"name":"Asim","overall":7}]}');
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
INSERT INTO "changes" VALUES(1,1,'1d7a3f9f30dc5d47',1,1588925401361547264,'owner','{"key":"1d7a3f9f30dc5d47","at":1798899738,"user_id":1588925401361547264,"summary":"Created","audience":"owner","after":{"id":1,"name":"Kathya","owner_id":1588925401361547264,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]}}}');
INSERT INTO "changes" VALUES(2,1,'fbdcd440084a82dd',2,1588925401369935872,'owner','{"key":"fbdcd440084a82dd","at":1798899738,"user_id":1588925401369935872,"summary":"Created","audience":"owner","after":{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]}}}');
INSERT INTO "changes" VALUES(3,1,'625d5ca1e484b977',NULL,1588925401353158656,'table','{"key":"625d5ca1e484b977","at":1798899738,"user_id":1588925401353158656,"summary":"Changed the settings","audience":"table"}');
INSERT INTO "changes" VALUES(4,1,'50bbc8cc51587f4b',NULL,1588925401353158656,'table','{"key":"50bbc8cc51587f4b","at":1798899738,"user_id":1588925401353158656,"summary":"Defined the skill Xenology","audience":"table"}');
INSERT INTO "changes" VALUES(5,1,'c6ff313e1f84d637',3,1588925401353158656,'owner','{"key":"c6ff313e1f84d637","at":1798899738,"user_id":1588925401353158656,"summary":"Created","audience":"owner","after":{"id":3,"name":"Warden","owner_id":null,"sheet":{"scores":[10,8,10,6,6,6],"skills":[{"name":{"skill":"Recon"},"level":2}]}}}');
INSERT INTO "changes" VALUES(6,1,'9d1676e0a259a723',1,1588925401353158656,'owner','{"key":"9d1676e0a259a723","at":1798899738,"user_id":1588925401353158656,"summary":"Wealth 8: DM +0, Credit score Cr3,000","audience":"owner","before":{"id":1,"name":"Kathya","owner_id":1588925401361547264,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]}},"after":{"id":1,"name":"Kathya","owner_id":1588925401361547264,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"wealth":{"rating":8}}}');
INSERT INTO "changes" VALUES(7,1,'d992e6c5565c6bcc',NULL,1588925401353158656,'gm','{"key":"d992e6c5565c6bcc","at":1798899738,"user_id":1588925401353158656,"summary":"Wrote the talent Light Step: +1 Stealth","audience":"gm"}');
INSERT INTO "changes" VALUES(8,1,'018f4b4ff2579994',1,1588925401353158656,'owner','{"key":"018f4b4ff2579994","at":1798899738,"user_id":1588925401353158656,"summary":"Has the talent Light Step (owner)","audience":"owner","before":{"id":1,"name":"Kathya","owner_id":1588925401361547264,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"wealth":{"rating":8}},"after":{"id":1,"name":"Kathya","owner_id":1588925401361547264,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]}}');
INSERT INTO "changes" VALUES(9,1,'7b41b3c410867770',NULL,1588925401353158656,'gm','{"key":"7b41b3c410867770","at":1798899738,"user_id":1588925401353158656,"summary":"Wrote the talent Sleeper: no effect on dice","audience":"gm"}');
INSERT INTO "changes" VALUES(10,1,'c093795e61f68b36',2,1588925401353158656,'gm','{"key":"c093795e61f68b36","at":1798899738,"user_id":1588925401353158656,"summary":"Has the talent Sleeper (gm)","audience":"gm","before":{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]}},"after":{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"talents":[{"name":"Sleeper","audience":"gm"}]}}');
INSERT INTO "changes" VALUES(11,1,'b9d9191cd890e975',2,1588925401353158656,'owner','{"key":"b9d9191cd890e975","at":1798899738,"user_id":1588925401353158656,"summary":"PSI 9 (owner)","audience":"owner","before":{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"talents":[{"name":"Sleeper","audience":"gm"}]},"after":{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":9,"audience":"owner"}}}');
INSERT INTO "changes" VALUES(12,1,'fdb5708b2cef117f',2,1588925401353158656,'owner','{"key":"fdb5708b2cef117f","at":1798899738,"user_id":1588925401353158656,"summary":"Has the power Life Detection, level 0 (owner)","audience":"owner","before":{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":9,"audience":"owner"}},"after":{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":9,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}}}');
INSERT INTO "changes" VALUES(13,1,'b3517ca97ba3278c',NULL,1588925401353158656,'table','{"key":"b3517ca97ba3278c","at":1798899738,"user_id":1588925401353158656,"summary":"Set Asim to TL 7","audience":"table"}');
INSERT INTO "changes" VALUES(14,1,'1c42ea67055bed87',2,1588925401369935872,'owner','{"key":"1c42ea67055bed87","at":1798899739,"user_id":1588925401369935872,"summary":"Used Life Detection: 8 of 9 PSI points left","audience":"owner","before":{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":9,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}},"after":{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":8,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}}}');
INSERT INTO "changes" VALUES(15,1,'6c6799055acd3230',1,1588925401361547264,'owner','{"key":"6c6799055acd3230","at":1798899739,"user_id":1588925401361547264,"summary":"Xenology unskilled → 1","audience":"owner","before":{"id":1,"name":"Kathya","owner_id":1588925401361547264,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]},"after":{"id":1,"name":"Kathya","owner_id":1588925401361547264,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2},{"name":{"skill":"Xenology"},"level":1}]},"played":true,"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]}}');
INSERT INTO "changes" VALUES(16,1,'933904d63e638516',1,1588925401361547264,'owner','{"key":"933904d63e638516","at":1798899739,"user_id":1588925401361547264,"summary":"Took 3 damage: END 7 → 4","audience":"owner","before":{"id":1,"name":"Kathya","owner_id":1588925401361547264,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2},{"name":{"skill":"Xenology"},"level":1}]},"played":true,"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]},"after":{"id":1,"name":"Kathya","owner_id":1588925401361547264,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2},{"name":{"skill":"Xenology"},"level":1}],"wounds":[0,0,3]},"played":true,"recent_wounds":{"since":1798899739,"before":[0,0,0],"blows":[{"amount":3}]},"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]}}');
INSERT INTO "changes" VALUES(17,1,'76d85ece4fb1e2cc',NULL,1588925401353158656,'gm','{"key":"76d85ece4fb1e2cc","at":1798899739,"user_id":1588925401353158656,"summary":"Wrote the talent Old Debt: no effect on dice","audience":"gm"}');
INSERT INTO "changes" VALUES(18,1,'6748ea3e2acf28c3',2,1588925401353158656,'owner','{"key":"6748ea3e2acf28c3","at":1798899739,"user_id":1588925401353158656,"summary":"Has the talent Old Debt (owner)","audience":"owner","before":{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"talents":[{"name":"Sleeper","audience":"gm"}],"psi":{"rating":9,"points":8,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}},"after":{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"talents":[{"name":"Sleeper","audience":"gm"},{"name":"Old Debt","audience":"owner"}],"psi":{"rating":9,"points":8,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}}}');
CREATE TABLE characters (
	campaign_id INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	data TEXT NOT NULL, 
	CONSTRAINT pk_characters PRIMARY KEY (campaign_id, id), 
	CONSTRAINT fk_characters_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "characters" VALUES(1,3,'{"id":3,"name":"Warden","owner_id":null,"sheet":{"scores":[10,8,10,6,6,6],"skills":[{"name":{"skill":"Recon"},"level":2}]},"played":true,"appeared":true}');
INSERT INTO "characters" VALUES(1,1,'{"id":1,"name":"Kathya","owner_id":1588925401361547264,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2},{"name":{"skill":"Xenology"},"level":1}],"wounds":[0,0,3]},"played":true,"wealth":{"rating":8},"talents":[{"name":"Light Step","audience":"owner"}]}');
INSERT INTO "characters" VALUES(1,2,'{"id":2,"name":"Bren","owner_id":1588925401369935872,"sheet":{"scores":[7,9,7,7,7,7],"skills":[{"name":{"skill":"Recon"},"level":1},{"name":{"skill":"Stealth"},"level":2}]},"played":true,"talents":[{"name":"Sleeper","audience":"gm"},{"name":"Old Debt","audience":"owner"}],"psi":{"rating":9,"points":8,"audience":"owner","powers":[{"name":"Life Detection","level":0,"audience":"owner"}]}}');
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
INSERT INTO "drafts" VALUES('9775a61e1eba4352',1,1588925401361547264,1798899739,'{"found":{"scores":[7,8,7,8,7,8],"name":"Oskar","skills":[{"name":{"skill":"Pilot"},"level":1},{"name":{"skill":"Admin"},"level":2}]},"npc":false,"player_id":null}');
CREATE TABLE flows (
	campaign_id INTEGER NOT NULL, 
	id INTEGER NOT NULL, 
	due_at INTEGER, 
	data TEXT NOT NULL, 
	CONSTRAINT pk_flows PRIMARY KEY (campaign_id, id), 
	CONSTRAINT fk_flows_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "flows" VALUES(1,1,1798986139,'{"id":1,"kind":"turn","channel_id":1588925401206358016,"starter_id":1588925401353158656,"started_at":1798899739,"task":{},"seats":[{"name":"Kathya","character_id":1},{"name":"Bren","character_id":2}],"remind_at":1798986139,"message_id":1588925401625788416,"by_gm":true,"fight":{"order":"sides","combatants":[{"name":"Kathya","side":"party","character_id":1,"initiative":12,"dexterity":9},{"name":"Bren","side":"party","character_id":2,"initiative":4,"dexterity":9}]}}');
INSERT INTO "flows" VALUES(1,2,1798986139,'{"id":2,"kind":"contest","channel_id":1588925401206358016,"starter_id":1588925401361547264,"started_at":1798899739,"task":{"skill":{"skill":"Stealth"}},"seats":[{"name":"Kathya","character_id":1,"role":"actor","standing":"done","task":{"skill":{"skill":"Stealth"},"characteristic":"DEX"},"hand":{"skill":[{"label":"Stealth","value":2}],"characteristic":[{"label":"DEX","value":1}],"others":[{"label":"Light Step","value":1,"audience":"owner"}],"edges":["none"]}},{"name":"Bren","character_id":2,"task":{"skill":{"skill":"Stealth"}}}],"remind_at":1798986139,"message_id":1588925401655148544}');
INSERT INTO "flows" VALUES(1,3,1798986139,'{"id":3,"kind":"teamwork","channel_id":1588925401206358016,"starter_id":1588925401369935872,"started_at":1798899739,"task":{"skill":{"skill":"Recon"}},"seats":[{"name":"Bren","character_id":2,"role":"actor","task":{"skill":{"skill":"Recon"}}}],"remind_at":1798986139,"message_id":1588925401667731456}');
INSERT INTO "flows" VALUES(1,4,1798986139,'{"id":4,"kind":"request","channel_id":1588925401206358016,"starter_id":1588925401353158656,"started_at":1798899739,"task":{"skill":{"skill":"Recon"},"note":"the open request"},"seats":[{"name":"Kathya","character_id":1}],"remind_at":1798986139,"message_id":1588925401692897280,"by_gm":true}');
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
INSERT INTO "outbox" VALUES(19,1,1588925401369935872,NULL,NULL,1,NULL,'{"route":"user","to":1588925401369935872,"card":"{\"title\":\"✨ Bren''s talent comes to light: Old Debt\",\"footer\":\"Only you and the GM know; the table sees an unnamed modifier\",\"tone\":9069522}"}');
CREATE TABLE places (
	channel_id INTEGER NOT NULL, 
	campaign_id INTEGER NOT NULL, 
	CONSTRAINT pk_places PRIMARY KEY (channel_id), 
	CONSTRAINT fk_places_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "places" VALUES(1588925401206358016,1);
CREATE TABLE posts (
	message_id INTEGER NOT NULL, 
	campaign_id INTEGER NOT NULL, 
	user_id INTEGER, 
	data TEXT NOT NULL, 
	CONSTRAINT pk_posts PRIMARY KEY (message_id), 
	CONSTRAINT fk_posts_campaign_id FOREIGN KEY(campaign_id) REFERENCES campaigns (id) ON DELETE CASCADE
);
INSERT INTO "posts" VALUES(1588925401617399808,1,1588925401361547264,'{"name":"Kathya","webhook_id":1588925401613205504}');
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
INSERT INTO "rolls" VALUES(1,1,1798899738,'check',1,1588925401361547264,'table','Stealth',1588925401495764992,'{"number":1,"at":1798899738,"kind":"check","title":"Stealth (DEX)","roll":{"throws":[{"faces":[3,3,3],"value":6,"dropped":[2]}],"modifiers":[{"label":"Stealth","value":2},{"label":"DEX","value":1},{"label":"smoke","value":1,"source":"typed"},{"label":"Light Step","value":1,"audience":"owner"}],"total":11,"edge":"advantage","target":8,"success":true,"chance":0.9953703703703703},"channel_id":1588925401206358016,"roller_id":1588925401361547264,"character_id":1,"character":"Kathya","player_id":1588925401361547264,"task":{"skill":{"skill":"Stealth"},"characteristic":"DEX","target":8,"edges":["advantage"],"dms":[{"label":"smoke","value":1,"source":"typed"}]},"note":"past Zoë''s post","subject":"Stealth","amendments":[{"at":1798899739,"gm_id":1588925401353158656,"title":"Stealth (DEX)","roll":{"throws":[{"faces":[3,3,3],"value":6,"dropped":[2]}],"modifiers":[{"label":"Stealth","value":2},{"label":"DEX","value":1},{"label":"smoke","value":1,"source":"typed"},{"label":"Light Step","value":1,"audience":"owner"}],"total":11,"edge":"advantage","target":10,"success":true,"chance":0.9490740740740741}}]}');
INSERT INTO "rolls" VALUES(1,2,1798899738,'check',1,1588925401361547264,'private','Recon',NULL,'{"number":2,"at":1798899738,"kind":"check","title":"Recon (INT)","roll":{"throws":[{"faces":[4,4],"value":8}],"modifiers":[{"label":"Recon","value":1},{"label":"INT","value":0}],"total":9,"target":8,"success":true,"chance":0.5833333333333334},"channel_id":1588925401206358016,"roller_id":1588925401361547264,"visibility":"private","character_id":1,"character":"Kathya","player_id":1588925401361547264,"task":{"skill":{"skill":"Recon"},"characteristic":"INT"},"subject":"Recon"}');
INSERT INTO "rolls" VALUES(1,3,1798899738,'check',2,1588925401369935872,'blind','Recon',NULL,'{"number":3,"at":1798899738,"kind":"check","title":"Recon (INT)","roll":{"throws":[{"faces":[2,6],"value":8}],"modifiers":[{"label":"Recon","value":1},{"label":"INT","value":0}],"total":9,"target":8,"success":true,"chance":0.5833333333333334},"channel_id":1588925401206358016,"roller_id":1588925401369935872,"visibility":"blind","character_id":2,"character":"Bren","player_id":1588925401369935872,"task":{"skill":{"skill":"Recon"},"characteristic":"INT"},"subject":"Recon"}');
INSERT INTO "rolls" VALUES(1,4,1798899739,'dice',2,1588925401369935872,'table','',1588925401537708032,'{"number":4,"at":1798899739,"kind":"dice","title":"3D6kh2+1","roll":{"throws":[{"faces":[2,1,5],"value":7,"dropped":[1],"notation":"3D6kh2"}],"modifiers":[{"label":"","value":1,"source":"typed"}],"total":8},"channel_id":1588925401206358016,"roller_id":1588925401369935872,"character_id":2,"character":"Bren","player_id":1588925401369935872}');
INSERT INTO "rolls" VALUES(1,5,1798899739,'check',3,1588925401353158656,'table','Recon',1588925401550290944,'{"number":5,"at":1798899739,"kind":"check","title":"Recon (INT)","roll":{"throws":[{"faces":[4,1],"value":5}],"modifiers":[{"label":"Recon","value":2,"concealed":true},{"label":"INT","value":0,"concealed":true}],"total":7,"target":8,"success":false,"chance":0.7222222222222222},"channel_id":1588925401206358016,"roller_id":1588925401353158656,"character_id":3,"character":"Warden","task":{"skill":{"skill":"Recon"},"characteristic":"INT"},"concealed":true,"subject":"Recon"}');
INSERT INTO "rolls" VALUES(1,6,1798899739,'power',2,1588925401369935872,'private','',NULL,'{"number":6,"at":1798899739,"kind":"power","title":"Life Detection","roll":{"throws":[{"faces":[5,4],"value":9}],"modifiers":[{"label":"Telepathy","value":0},{"label":"PSI","value":1}],"total":10,"target":4,"success":true,"chance":0.9722222222222222},"channel_id":1588925401206358016,"roller_id":1588925401369935872,"visibility":"private","character_id":2,"character":"Bren","player_id":1588925401369935872}');
INSERT INTO "rolls" VALUES(1,7,1798899739,'initiative',1,1588925401353158656,'table','',NULL,'{"number":7,"at":1798899739,"kind":"initiative","title":"Initiative","roll":{"throws":[{"faces":[5,6],"value":11}],"modifiers":[{"label":"DEX","value":1}],"total":12},"channel_id":1588925401206358016,"roller_id":1588925401353158656,"character_id":1,"character":"Kathya","player_id":1588925401361547264}');
INSERT INTO "rolls" VALUES(1,8,1798899739,'initiative',2,1588925401353158656,'table','',NULL,'{"number":8,"at":1798899739,"kind":"initiative","title":"Initiative","roll":{"throws":[{"faces":[1,2],"value":3}],"modifiers":[{"label":"DEX","value":1}],"total":4},"channel_id":1588925401206358016,"roller_id":1588925401353158656,"character_id":2,"character":"Bren","player_id":1588925401369935872}');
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
INSERT INTO "tallies" VALUES(1,1,0,0,'advantage',6,1,1,1,9.9537037037037034981e-01);
INSERT INTO "tallies" VALUES(1,1,0,0,'none',11,1,0,0,0.0);
INSERT INTO "tallies" VALUES(1,1,1588925401361547264,0,'none',8,1,1,1,5.8333333333333337034e-01);
INSERT INTO "tallies" VALUES(1,2,-1,0,'none',8,1,1,1,5.8333333333333337034e-01);
INSERT INTO "tallies" VALUES(1,2,0,0,'none',3,1,0,0,0.0);
INSERT INTO "tallies" VALUES(1,2,1588925401369935872,0,'none',9,1,1,1,9.72222222222222209886e-01);
INSERT INTO "tallies" VALUES(1,3,-1,1,'none',5,1,1,0,7.22222222222222209886e-01);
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
