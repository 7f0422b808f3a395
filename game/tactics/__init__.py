"""Tactics: sight, movement, combat, legality and previews, as pure functions of a battle's state."""
