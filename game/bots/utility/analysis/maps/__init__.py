"""Arrays with a cell for each square of the map: distances, cover and crossfire."""
