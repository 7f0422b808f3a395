"""Processors of guards: their eyes, ears and rounds."""
