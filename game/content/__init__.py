"""Typed definitions of gear, squads and maps, and their readers."""
