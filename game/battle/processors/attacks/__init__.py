"""Processors of shots, blows and blasts, from the choice of a target to the damage."""
