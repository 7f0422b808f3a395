"""Power packs: weapons are plugged into one at a time, and a screen draws on any."""

from collections.abc import Iterable

from game.model.components import Inventory
from game.model.copying import replace


def _holding(kit: Inventory, plugged_in: int, spares: Iterable[int]) -> Inventory:
    charged = tuple(sorted(filter(None, spares), reverse=True))
    return replace(kit, power=plugged_in + sum(charged), spare_packs=charged)


def with_packs(kit: Inventory, packs: Iterable[int]) -> Inventory:
    """With more spare packs, of so many SEU each."""
    return _holding(kit, kit.plugged_in, (*kit.spare_packs, *packs))


def after_pack_change(kit: Inventory) -> Inventory:
    """With the fullest pack plugged in."""
    fullest, *others = sorted((kit.plugged_in, *kit.spare_packs), reverse=True)
    return _holding(kit, fullest, others)


def after_screen_drain(kit: Inventory, seu: int) -> Inventory:
    """The emptiest spare goes first, and the weapons' pack last."""
    left = []
    for pack in reversed(kit.spare_packs):
        left.append(max(0, pack - seu))
        seu = max(0, seu - pack)
    return _holding(kit, max(0, kit.plugged_in - seu), left)
