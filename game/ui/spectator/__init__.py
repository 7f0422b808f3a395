"""Spectator mode: demos, replays and GIFs."""
