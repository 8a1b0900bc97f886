"""A file to records, as pure functions."""
