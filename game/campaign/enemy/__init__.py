"""The factions' schemes and forces."""
