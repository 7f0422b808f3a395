"""The conditions of triggers. Each tests one event."""
