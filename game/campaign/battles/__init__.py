"""A contract as a battle, and a battle as its aftermath."""
