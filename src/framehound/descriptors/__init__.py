"""Pixels to arrays."""
