"""Processors of who sees whom, and who can fire where."""
