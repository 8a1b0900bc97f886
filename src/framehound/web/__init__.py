"""The web app: a JSON API over `Library`, and the page that uses it."""
