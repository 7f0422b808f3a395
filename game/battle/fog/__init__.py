"""Fog of war: what each side learns of events, and remembers of the map."""
