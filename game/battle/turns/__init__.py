"""Turn sequences: sides declare together, or units go one at a time."""
