"""Legality: which orders the rules allow, and the reason for each refusal."""
