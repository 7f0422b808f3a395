"""Short lessons, each a small battle with a coach. Their words and maps are in `assets/tutorial`."""
