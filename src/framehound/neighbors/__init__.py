"""Distances and index structures over arrays."""
