-- A ledger of format 1. It must keep opening; never edit it.
BEGIN TRANSACTION;
CREATE TABLE approvals (id INTEGER PRIMARY KEY, draft_id TEXT NOT NULL, record TEXT NOT NULL);
INSERT INTO "approvals" VALUES(1,'d','{"draft_id": "d", "thread_id": "t", "answers": "m1", "text": "S\u00ec''); DROP TABLE claims; -- \ud83d\ude00\u0000\ud800", "thread_digest": "digest", "claims_seen": 0, "confirmed_seen": 0, "allow": ["retry"], "confirmed_prices": ["\u20ac6"], "approved_at": "2027-01-15T09:30:00+00:00"}');
CREATE TABLE audit (id INTEGER PRIMARY KEY, thread_id TEXT, record TEXT NOT NULL);
INSERT INTO "audit" VALUES(1,'t','{"at": "2027-01-15T09:30:00+00:00", "event": "event", "thread_id": "t", "detail": "detail"}');
INSERT INTO "audit" VALUES(2,'t','{"at": "2027-01-15T09:30:00+00:00", "event": "event", "thread_id": "t", "detail": "detail"}');
INSERT INTO "audit" VALUES(3,'t','{"at": "2027-01-15T09:30:00+00:00", "event": "event", "thread_id": "t", "detail": "detail"}');
CREATE TABLE claims (
    thread_id TEXT NOT NULL, number INTEGER NOT NULL, answers TEXT NOT NULL,
    attempt INTEGER NOT NULL, message_id TEXT, unfinished INTEGER NOT NULL, record TEXT NOT NULL,
    PRIMARY KEY (thread_id, number), UNIQUE (thread_id, answers, attempt),
    UNIQUE (thread_id, message_id));
INSERT INTO "claims" VALUES('t',1,'m1',1,NULL,1,'{"thread_id": "t", "number": 1, "answers": "m1", "attempt": 1, "key": "key", "draft_id": "d", "text": "S\u00ec''); DROP TABLE claims; -- \ud83d\ude00\u0000\ud800", "seen_before": ["m1"], "attempted_at": "2027-01-15T09:30:00+00:00", "retries": null, "state": "attempted", "announced_id": null, "message_id": null, "visible_at": null, "detail": "", "settled": false}');
CREATE TABLE drafts (
    id TEXT PRIMARY KEY, thread_id TEXT NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL,
    UNIQUE (thread_id, number));
INSERT INTO "drafts" VALUES('d','t',1,'{"id": "d", "thread_id": "t", "number": 1, "text": "S\u00ec''); DROP TABLE claims; -- \ud83d\ude00\u0000\ud800", "author": "host", "answers": "m1", "answers_digest": "digest", "stay": {"check_in": "2027-03-01", "check_out": "2027-03-04", "status": "confirmed", "registration": "done", "codes": ["4821"]}, "created_at": "2027-01-15T09:30:00+00:00", "model_prices": ["\u20ac5"]}');
CREATE TABLE marks (name TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "marks" VALUES('name','value');
CREATE TABLE stays (reservation_id TEXT PRIMARY KEY, record TEXT NOT NULL);
INSERT INTO "stays" VALUES('r','{"registered": true, "codes": ["4821"]}');
CREATE TABLE threads (id TEXT PRIMARY KEY, last_at REAL NOT NULL, record TEXT NOT NULL);
INSERT INTO "threads" VALUES('t',1800005400.0,'{"head": {"thread_id": "t", "version": "v", "last_at": "2027-01-15T09:30:00+00:00", "reservation_id": "r", "listing_id": null, "guest": "", "snippet": ""}, "thread": {"id": "t", "reservation": {"id": "r", "listing_id": "l", "check_in": "2027-03-01", "check_out": "2027-03-04", "status": "confirmed", "guest": "Mia", "guests": 2, "price": "360.10", "currency": "EUR", "channel": "other", "reference": null, "thread_id": null, "unit": null}, "messages": [{"id": "m1", "sender": "guest", "text": "S\u00ec''); DROP TABLE claims; -- \ud83d\ude00\u0000\ud800", "sent_at": "2027-01-15T09:30:00+00:00"}]}, "read_version": "v", "problem": null}');
CREATE INDEX unfinished_claims ON claims (unfinished) WHERE unfinished = 1;
CREATE INDEX approvals_by_draft ON approvals (draft_id);
CREATE INDEX threads_by_time ON threads (last_at);
CREATE INDEX audit_by_thread ON audit (thread_id)
;
COMMIT;
PRAGMA application_id = 1398032196;
PRAGMA user_version = 1;
