"""Backward compatibility: keeps released module paths and names working. Nothing else in the game uses them."""
