"""Data files laid over a catalogue. The stock game is the first such layer, and each mod is another."""
