"""The entity store, and the tick."""
