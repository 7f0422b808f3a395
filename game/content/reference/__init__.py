"""The catalogue as tables of plain text, for the manual, the in-game reference and the squad builder."""

from game.content.reference.phrases import figures, main_figure, traits
from game.content.reference.tables import ReferenceTable, Stat, listings, tables

__all__ = ["ReferenceTable", "Stat", "figures", "listings", "main_figure", "tables", "traits"]
