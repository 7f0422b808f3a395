"""Scripted demos: orders for chosen units on chosen turns, with captions. Bots fill in the rest."""
