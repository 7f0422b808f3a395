"""The circumstances of an attack, what is legal, and previews. Pure."""
