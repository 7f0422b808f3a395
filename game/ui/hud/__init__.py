"""The HUD: panels and the minimap that lie over the board."""
