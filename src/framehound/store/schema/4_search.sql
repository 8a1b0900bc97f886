-- Search keeps copies of rows in its caches, and learns here which of them are gone.
CREATE TABLE erased_segments (
    id INTEGER PRIMARY KEY
);
CREATE TRIGGER note_erased_segment AFTER DELETE ON segments BEGIN
    INSERT INTO erased_segments VALUES (old.id);
END;

CREATE INDEX deleted_files ON files (content) WHERE state = 'deleted';
