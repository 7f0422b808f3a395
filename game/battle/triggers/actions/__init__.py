"""The actions of triggers."""
