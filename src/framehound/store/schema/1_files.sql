-- What the user added. Paths are bytes, because file names need not be UTF-8.
CREATE TABLE roots (
    path BLOB PRIMARY KEY
) WITHOUT ROWID;

-- Choices that later runs keep, as JSON.
CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;

-- What a file holds. `key` is its public name. Ids are never reused, because caches hold them.
CREATE TABLE contents (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    key TEXT NOT NULL UNIQUE,
    sample_hash TEXT NOT NULL,
    size INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('video', 'picture')),
    width INTEGER NOT NULL,
    height INTEGER NOT NULL,
    frames INTEGER NOT NULL,
    duration REAL,
    damage TEXT,
    timeline BLOB
);
CREATE INDEX contents_by_sample_hash ON contents (sample_hash);

-- A path and what it pointed to when last seen. No content means `problem`, or sound alone.
-- A file that turned unreadable has both: it hides its old content as 'deleted', to keep the tags.
CREATE TABLE files (
    path BLOB PRIMARY KEY,
    content INTEGER REFERENCES contents,
    size INTEGER NOT NULL,
    modified_ns INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('online', 'offline', 'deleted')),
    volume BLOB NOT NULL,
    problem TEXT,
    changed_ns INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE INDEX files_by_content ON files (content);
