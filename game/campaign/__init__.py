"""The campaign: one company, its people and its contracts. It knows no pygame."""
