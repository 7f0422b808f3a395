"""Processors that move units and vehicles, and of what they run into."""
