"""The squad plan: a few plans are compared on a small model of the battle, and the units serve the best."""
