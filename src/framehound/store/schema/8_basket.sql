-- What the user has collected, in order: a range of a video in seconds, or a picture's page.
CREATE TABLE basket (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    position INTEGER NOT NULL,
    content INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
    start_time REAL,
    end_time REAL,
    page INTEGER
);
CREATE INDEX basket_by_content ON basket (content);
