"""Saves a battle that is left unfinished: its record, and the orders not yet played out."""
