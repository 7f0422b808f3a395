"""Checks across the whole catalogue: errors, and advice that stops nothing."""
