"""Lesson definitions from `assets/tutorial`, and the scripted enemy that they are played against."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from functools import cache
from typing import Literal

from game.bots import Bot, Decision
from game.content.house_rules import with_house_rules
from game.content.io.files import read_toml
from game.content.io.paths import ASSETS
from game.content.io.validation import validate
from game.content.maps import load_map
from game.content.rulebooks import RulebookName
from game.content.schema.scenario import Scenario
from game.content.vocabulary import Definition, HouseRule
from game.match import DEFAULT_BOT, Match, Seat
from game.match.scripts.names import NameIndex
from game.match.scripts.orders import ScriptOrderBuilder
from game.match.scripts.schema import ScriptStep, SquareOrName
from game.model.orders import IllegalOrder, Order, Prompt
from game.model.view import View
from game.records import Record
from game.tactics.legality.orders import check_orders

PLAYER, ENEMY = 0, 1
_FOLDER = ASSETS / "tutorial"
ExerciseOrder = Literal[
    "move", "drive", "ram", "fire", "aim", "power", "burst", "watch", "cover", "throw", "timed-throw", "aid",
    "suppress", "talent",
]  # fmt: skip


class Exercise(Definition):
    """One step of a lesson. With no `order` and no `look`, it waits for Next. `{commit}` is that action's key."""

    text: str
    mark: SquareOrName = None
    """A square, or a unit by name, that the board points at. The order must go there."""
    button: str = ""
    """The control to point at, by the name of its action in `assets/ui/keys/play.toml`."""
    look: bool = False
    """It waits until the pointer or the cursor has been on the mark."""
    order: ExerciseOrder | None = None
    also: tuple[str, ...] = ()
    """The other targets of a burst."""
    power: int = 0
    """The least power setting that will do."""
    unit: str = ""
    ready: str = ""
    """Shown once the mark is looked at or the order is given. With this, an order must also be played out."""
    shows: str = ""
    """A kind of event, or the name of a notice, that must happen as well."""
    missed: str = ""
    """With this, that event must be a hit. After a miss these words are shown, and the turn can be played again."""


class Lesson(Definition):
    name: str
    title: str
    summary: str
    rulebook: RulebookName | None = None
    """The one that it introduces. Such a lesson stands by itself."""
    house: tuple[HouseRule, ...] = ()
    drill: tuple[ScriptStep, ...] = ()
    """The enemy's orders for turns 1 and 2, which repeat. A unit without one does nothing."""
    drill_on_sight: bool = False
    """The enemy does nothing in a turn that begins with none of the pupil's units in its sight."""
    exercises: tuple[Exercise, ...]

    def scenario(self) -> Scenario:
        """With stock gear, since a mod could make the words untrue."""
        return with_house_rules(load_map(_FOLDER / "grounds" / f"{self.name}.toml"), self.house)

    def match(self, seed: int, past: Record | None = None) -> Match:
        """With `past`, it goes on from there with the new seed's dice."""
        seats = [Seat("You"), Seat("Instructor", DEFAULT_BOT)]
        match = Match(self.scenario(), seats, self.rulebook, seed, past=past and replace(past, seed=seed))
        match.bots[ENEMY] = TutorialBot(self.drill, NameIndex(match.battle.view(None)), self.drill_on_sight)
        return match


@cache
def lessons() -> tuple[Lesson, ...]:
    paths = sorted(_FOLDER.glob("*.toml"))
    tables = {path: {"name": path.stem.partition("-")[2], **read_toml(path)} for path in paths}
    return tuple(validate(Lesson, table, str(path)) for path, table in tables.items())


class TutorialBot(Bot):
    """An enemy that repeats the same scripted orders for as long as the player needs."""

    def __init__(self, steps: Sequence[ScriptStep], cast: NameIndex, on_sight: bool) -> None:
        self._steps, self._names, self._on_sight = steps, cast, on_sight

    def deliberate(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> Generator[None, None, Decision]:
        yield
        steps = self._steps if view.enemies or not self._on_sight else ()
        due = {self._names.find(s.unit, "unit").id: s for s in steps if 2 - prompt.turn % 2 in s.turn}
        free = [unit for unit in prompt.units if all(order.unit != unit for order in fixed)]
        return Decision((*fixed, *(self._order(unit, due.get(unit), view, prompt) for unit in free)), {})

    def _order(self, unit: int, step: ScriptStep | None, view: View, prompt: Prompt) -> Order:
        try:
            order = ScriptOrderBuilder(step, view.units[unit], view, self._names).order() if step else Order(unit)
            check_orders(view, prompt, [order])
        except IllegalOrder:
            return Order(unit)
        return order
