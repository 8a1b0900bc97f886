"""All SQL, the format version and the caches."""
