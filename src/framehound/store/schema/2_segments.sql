-- A shot, a transition, a picture or a page. A picture's frames count its pages; it has no times.
CREATE TABLE segments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    content INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    kind TEXT NOT NULL,
    start_frame INTEGER NOT NULL,
    end_frame INTEGER NOT NULL,
    start_time REAL,
    end_time REAL,
    key_frame INTEGER NOT NULL,
    key_frames TEXT NOT NULL,
    scene INTEGER NOT NULL,
    setup INTEGER
);
CREATE INDEX segments_by_content ON segments (content, start_frame);

CREATE TABLE thumbnails (
    segment INTEGER PRIMARY KEY REFERENCES segments ON DELETE CASCADE,
    webp BLOB NOT NULL
);

-- One encoded value of one version of one descriptor.
CREATE TABLE descriptions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    segment INTEGER NOT NULL REFERENCES segments ON DELETE CASCADE,
    descriptor TEXT NOT NULL,
    version INTEGER NOT NULL,
    value BLOB NOT NULL,
    UNIQUE (segment, descriptor, version)
);
CREATE INDEX descriptions_by_descriptor ON descriptions (descriptor, version);
