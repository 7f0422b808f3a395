"""Mods: data files merged into a catalogue. The stock game is loaded as the first mod."""
