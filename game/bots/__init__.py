"""Computer players and scripted players. They know only their own view."""
