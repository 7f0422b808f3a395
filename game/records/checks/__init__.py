"""Validation of a record, which may come from anyone."""
