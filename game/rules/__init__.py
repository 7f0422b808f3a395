"""Dice, exact distributions and the three rulebooks. Pure."""
