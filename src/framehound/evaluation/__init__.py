"""Retrieval measures, and scoring a descriptor on labeled pictures."""
