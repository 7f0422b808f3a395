"""The places where one unit can end its move, and the fire that it would exchange in each."""
