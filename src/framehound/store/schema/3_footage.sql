-- The keypoints of a page, or of a frame at which the picture had changed.
CREATE TABLE anchors (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    content INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    frame INTEGER NOT NULL,
    keypoints BLOB NOT NULL
);
CREATE INDEX anchors_by_content ON anchors (content, frame);

-- A tiny gray copy of every frame, in runs that decode on their own.
CREATE TABLE miniatures (
    content INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    start_frame INTEGER NOT NULL,
    pixels BLOB NOT NULL,
    UNIQUE (content, start_frame)
);
