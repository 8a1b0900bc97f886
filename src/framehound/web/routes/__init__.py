"""The API, one file a topic. Each route makes one call of `Library`."""
