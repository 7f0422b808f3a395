"""The processors of talents: what sets one going, its marks, and one processor for each effect."""
