"""Hits and segments in other programs' formats."""
