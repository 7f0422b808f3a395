"""The orders being drafted for one prompt, and how each turn sequence enters them."""
