"""A search engine for your own videos and photos."""
