"""Processors of what starts, lasts or runs out with a turn."""
