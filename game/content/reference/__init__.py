"""The catalogue as tables of plain text, for the manual, the in-game reference and the squad builder."""

from game.content.reference.phrases import figures, traits
from game.content.reference.tables import ReferenceTable, tables

__all__ = ["ReferenceTable", "figures", "tables", "traits"]
