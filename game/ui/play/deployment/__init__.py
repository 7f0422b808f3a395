"""The deployment screen, on which a player places forces before turn 1."""
