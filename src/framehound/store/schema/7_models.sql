-- How far one version of the speech model has got in a video. The words are in `passages`.
CREATE TABLE transcripts (
    content INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE,
    version INTEGER NOT NULL,
    heard_until REAL NOT NULL,
    complete INTEGER NOT NULL
);

-- The meaning of a long shot from `start_time` to `end_time`, where it has changed.
-- That of the shot's main key frame is in `descriptions`.
CREATE TABLE meaning_parts (
    segment INTEGER NOT NULL REFERENCES segments ON DELETE CASCADE,
    version INTEGER NOT NULL,
    start_time REAL NOT NULL,
    end_time REAL NOT NULL,
    value BLOB NOT NULL
);
CREATE INDEX meaning_parts_by_segment ON meaning_parts (segment);
