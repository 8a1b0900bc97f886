-- Text about a content, or about a range of it. `origin` says where it was read: in the file,
-- at one `path` of it (names and sidecars), in its sound, or in the user's own tags.
-- `terms` is the folded text. After its first `own_terms` come those that are spoken next,
-- so that a phrase is found across subtitles. `term_starts` is a JSON list of seconds.
CREATE TABLE passages (
    id INTEGER PRIMARY KEY,
    content INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    origin TEXT NOT NULL CHECK (origin IN ('file', 'path', 'sound', 'user')),
    path BLOB REFERENCES files ON DELETE CASCADE ON UPDATE CASCADE,
    field TEXT NOT NULL,
    text TEXT NOT NULL,
    start_time REAL,
    end_time REAL,
    terms TEXT NOT NULL,
    own_terms INTEGER NOT NULL,
    term_starts TEXT
);
CREATE INDEX passages_by_content ON passages (content, origin);
CREATE INDEX passages_by_path ON passages (path) WHERE path IS NOT NULL;
CREATE UNIQUE INDEX tags
ON passages (content, field, text, ifnull(start_time, -1), ifnull(end_time, -1))
WHERE origin = 'user';

CREATE VIRTUAL TABLE passage_index
USING fts5(terms, content = 'passages', content_rowid = 'id', tokenize = 'ascii', columnsize = 0);

CREATE TRIGGER passage_added AFTER INSERT ON passages BEGIN
    INSERT INTO passage_index (rowid, terms) VALUES (new.id, new.terms);
END;

CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN
    INSERT INTO passage_index (passage_index, rowid, terms) VALUES ('delete', old.id, old.terms);
END;

-- When and where a content was taken, as the file says, or a sidecar at `path`.
CREATE TABLE facts (
    content INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    path BLOB REFERENCES files ON DELETE CASCADE ON UPDATE CASCADE,
    taken TEXT,
    latitude REAL,
    longitude REAL
);
CREATE INDEX facts_by_content ON facts (content);
CREATE INDEX facts_by_path ON facts (path) WHERE path IS NOT NULL;

-- A hash of what a path's words were read from, so that they are read again when it changes.
CREATE TABLE path_stamps (
    path BLOB PRIMARY KEY REFERENCES files ON DELETE CASCADE ON UPDATE CASCADE,
    stamp BLOB NOT NULL
) WITHOUT ROWID;
