"""Scaling, color conversion and bar detection on plain arrays."""
