"""Spoils: where each piece of gear is after a battle, so that none is lost and none counted twice."""

from collections import Counter
from collections.abc import Mapping

from game.campaign.battles.field import FinalField
from game.content.schema.catalogue import Trooper
from game.model.components import Dropped, LooseItem
from game.model.snapshots import Unit


class Spoils:
    def __init__(self, field: FinalField, brought: Mapping[int, Trooper], left_behind: set[int]) -> None:
        """`brought` is the company's units as they came. What those `left_behind` carry stays with the enemy."""
        view = field.view
        self.picked_up: Counter[str] = Counter()
        """What the company's units bring back that is not their own."""
        self.on_field: Counter[str] = Counter()
        """What lies on a field that the company holds."""
        self.recovered: dict[int, Counter[str]] = {}
        """By unit, what comes back of the gear that it brought."""
        for id, trooper in brought.items():
            carried = Counter[str]() if id in left_behind else _carried(view.units[id])
            self.recovered[id] = carried & Counter(trooper.gear)
            self.picked_up += carried - Counter(trooper.gear)
        if field.held:
            for unit in field.enemies:
                if not unit.up and not unit.departed:
                    self.on_field += _carried(unit)
            for marker in view.markers.values():
                if isinstance(thing := marker.thing, Dropped):
                    self.on_field[thing.arm.name] += 1
                elif isinstance(thing, LooseItem) and thing.gear:
                    self.on_field[thing.gear] += thing.count
        # A weapon that was knocked from a hand goes back to its owner.
        for id, trooper in brought.items():
            dropped = Counter(item for item in trooper.gear if item in view.catalogue.weapons)
            dropped -= _carried(view.units[id])
            for place in (self.picked_up, self.on_field):
                found = dropped & place
                place.subtract(found)
                dropped -= found
                self.recovered[id] += found


def _carried(unit: Unit) -> Counter[str]:
    kit = unit.kit
    return Counter([*(arm.name for arm in kit.arms), *filter(None, (kit.suit, kit.screen))]) + Counter(dict(kit.items))
