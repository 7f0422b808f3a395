"""Commentary: what is worth telling of a battle, found in its journal. It sees through the fog."""
