"""Events, their effects, and whom they are about."""
