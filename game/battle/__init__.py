"""The entity-component-system that referees a battle."""
