"""The registry of each rulebook's data classes, by its name.

Records and mods hold these fields, so a rulebook that is added needs defaults here for the older ones to open.
"""

from typing import cast

from game.content.rulebooks import RulebookName
from game.content.rulebooks.blocks import ArmourBlock, DamageBlock, NumbersBlock
from game.content.rulebooks.column import ColumnArmour, ColumnDamage, ColumnNumbers
from game.content.rulebooks.percentile import PercentileArmour, PercentileDamage, PercentileNumbers
from game.content.rulebooks.pool import PoolArmour, PoolDamage, PoolNumbers
from game.content.vocabulary import Definition


class NumbersByRulebook(Definition):
    column: ColumnNumbers
    percentile: PercentileNumbers
    pool: PoolNumbers

    def under(self, rules: RulebookName) -> NumbersBlock:
        return cast(NumbersBlock, getattr(self, rules))


class DamageByRulebook(Definition):
    column: ColumnDamage
    percentile: PercentileDamage
    pool: PoolDamage

    def under(self, rules: RulebookName) -> DamageBlock:
        return cast(DamageBlock, getattr(self, rules))


class ArmourByRulebook(Definition):
    column: ColumnArmour
    percentile: PercentileArmour
    pool: PoolArmour

    def under(self, rules: RulebookName) -> ArmourBlock:
        return cast(ArmourBlock, getattr(self, rules))
