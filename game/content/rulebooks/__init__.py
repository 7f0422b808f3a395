"""Rulebook data: each rulebook's tables, and its figures for every weapon and suit.

This module holds only their names, so that commands can offer them without loading anything else.
"""

from typing import Literal, get_args

RulebookName = Literal["column", "percentile", "pool"]
RULEBOOK_NAMES: tuple[RulebookName, ...] = get_args(RulebookName)
DEFAULT_RULEBOOK: RulebookName = "column"
