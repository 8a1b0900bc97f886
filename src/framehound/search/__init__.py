"""Rank shots and pictures by likeness."""
