"""The squad being edited in the squad builder. Every change leaves it valid."""

from itertools import count

from game.content.io.names import canonical
from game.content.schema.catalogue import Catalogue, Squad, Trooper
from game.content.schema.talents import MAX_TALENTS, Specialist, Talent
from game.content.vocabulary import MAX_SIDES, MAX_UNITS, Skill
from game.language import tr
from game.ui.menus.config import MENU_CONFIG

MAX_TROOPERS = MAX_UNITS // MAX_SIDES
MAX_ITEMS = 30
MAX_VEHICLES = 6
NAME_LIMIT = 24


class SquadDraft:
    def __init__(self, catalogue: Catalogue, squad: Squad | None, in_place: bool) -> None:
        """`in_place` changes a squad of the player's own; otherwise it is copied."""
        self.catalogue = catalogue
        self.name = squad.name if squad and in_place else ""
        self.title = (
            tr("New squad")
            if not squad
            else squad.title
            if in_place
            else tr("My {squad}", squad=tr(squad.title))[:NAME_LIMIT]
        )
        self.description = squad.description if squad and in_place else ""
        self.units = list(squad.units) if squad else []
        self.vehicles = list(squad.vehicles) if squad else []
        self.chosen = 0
        """An index into the units, and past them into the vehicles."""
        if not self.units:
            self.recruit()
        usual = catalogue.numbers.prices.budget
        self.budgets = sorted({*MENU_CONFIG.budgets, usual, max(self.points, MENU_CONFIG.budgets[-1])})
        self.budget = next(budget for budget in self.budgets if budget >= max(usual, self.points))
        self._first = self.squad

    @property
    def squad(self) -> Squad:
        title = self.title.strip() or tr("Squad")
        units = [
            unit.model_copy(update={"name": unit.name.strip() or f"Unit {n}"}) for n, unit in enumerate(self.units, 1)
        ]
        name = self.name or self._free_name(canonical(title) or "squad")
        return Squad(name=name, title=title, description=self.description, units=(*units,), vehicles=(*self.vehicles,))

    @property
    def changed(self) -> bool:
        return self.squad != self._first

    @property
    def points(self) -> int:
        return self.catalogue.squad_points(self.squad)

    @property
    def unit(self) -> Trooper | None:
        return self.units[self.chosen] if self.chosen < len(self.units) else None

    def _free_name(self, wanted: str) -> str:
        names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
        return next(name for name in names if name not in self.catalogue.squads)

    def change(self, **fields: object) -> None:
        self.units[self.chosen] = self.units[self.chosen].model_copy(update=fields)

    def recruit(self, like: Trooper | None = None) -> None:
        taken = {unit.name for unit in self.units}
        name = next((name for name in MENU_CONFIG.names if name not in taken), f"Unit {len(self.units) + 1}")
        self.units.append((like or MENU_CONFIG.recruit).model_copy(update={"name": name, "vip": False}))
        self.chosen = len(self.units) - 1

    def add_vehicle(self, name: str) -> None:
        self.vehicles.append(name)
        self.chosen = len(self.units) + len(self.vehicles) - 1

    def dismiss(self) -> None:
        if self.unit:
            del self.units[self.chosen]
            self.chosen = min(self.chosen, len(self.units) - 1)
        else:
            del self.vehicles[self.chosen - len(self.units)]
            self.chosen -= 1

    def set_species(self, name: str) -> None:
        self.change(species=name, limbs=None, rage=None)

    def kinds(self) -> list[Specialist]:
        """Those that the chosen unit may be. A boss is had only from a file."""
        now = self.units[self.chosen].kind
        return [kind for kind in self.catalogue.specialists.values() if not kind.second_phase or kind.name == now]

    def set_kind(self, kind: str) -> None:
        """It keeps the talents that are open to its new role."""
        kept = (name for name in self.units[self.chosen].talents if kind in self.catalogue.talents[name].roles)
        self.change(kind=kind, talents=tuple(kept))

    def talents(self) -> list[Talent]:
        """Those that are open to the chosen unit, and any others that it has."""
        unit, catalogue = self.units[self.chosen], self.catalogue
        offered = catalogue.talents_open_to(unit.kind)
        return [*offered, *(t for name in catalogue.talents_of(unit) if (t := catalogue.talents[name]) not in offered)]

    def can_toggle(self, name: str) -> bool:
        unit = self.units[self.chosen]
        return name in unit.talents or (name not in self.catalogue.talents_of(unit) and len(unit.talents) < MAX_TALENTS)

    def toggle_talent(self, name: str) -> None:
        held = self.units[self.chosen].talents
        self.change(talents=tuple(each for each in held if each != name) if name in held else (*held, name))

    def train(self, skill: Skill, level: int) -> None:
        skills = {**self.units[self.chosen].skills, skill: level}
        self.change(skills={name: level for name, level in skills.items() if level})

    def give(self, item: str) -> None:
        """A suit or screen takes the place of the one that is worn."""
        armour = self.catalogue.armour
        rivals = {name for name in armour if item in armour and armour[name].use == armour[item].use}
        self.change(gear=(*(name for name in self.units[self.chosen].gear if name not in rivals), item))

    def take(self, item: str) -> None:
        gear = list(reversed(self.units[self.chosen].gear))
        gear.remove(item)
        self.change(gear=tuple(reversed(gear)))

    def put_in_hand(self, weapon: str) -> None:
        self.change(gear=tuple(sorted(self.units[self.chosen].gear, key=lambda name: name != weapon)))
