"""Candidate orders for the utility bot, one module for each kind of action."""
