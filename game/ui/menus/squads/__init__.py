"""The list of squads and the squad builder."""
