"""Find the same footage: candidates, alignment, verification."""
