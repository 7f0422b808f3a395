"""A bot that plays a script's orders, and leaves the rest to another bot."""

from collections.abc import Callable, Generator, Iterable, Sequence
from typing import NamedTuple

from game.bots import Bot, Decision
from game.language import mark, tr
from game.match.scripts.names import NameIndex
from game.match.scripts.orders import ScriptOrderBuilder
from game.match.scripts.schema import ScriptStep
from game.model.orders import IllegalOrder, Order, Prompt
from game.model.view import View
from game.tactics.legality.orders import check_orders

_UNEXPLAINED = mark("The script says so.")


class ScheduledStep(NamedTuple):
    """A script's step for one turn, with its unit's id."""

    turn: int
    unit: int
    step: ScriptStep


class ScriptedPlayer(Bot):
    """Where units take turns, a unit's steps are played one after another, and then its go ends."""

    def __init__(
        self, lines: Iterable[ScheduledStep], cast: NameIndex, bot: Bot, notify: Callable[[str], None]
    ) -> None:
        self._lines, self._cast, self._bot, self._notify = list(lines), cast, bot, notify
        self._obeyed: tuple[int, int] | None = None
        """The turn and unit of the last line, if it was played."""

    def deliberate(self, view: View, prompt: Prompt, fixed: Sequence[Order] = ()) -> Generator[None, None, Decision]:
        orders = list(fixed)
        reasons = {}
        for id, line in self._due(view, prompt):
            self._obeyed = None
            try:
                order = ScriptOrderBuilder(line.step, view.units[id], view, self._cast).order()
                check_orders(view, prompt, [*orders, order])
            except IllegalOrder as error:
                self._report(line, f"{error} The bot decides instead.")
            else:
                orders.append(order)
                reasons[id] = tr(line.step.why or _UNEXPLAINED)
                self._obeyed = line.turn, id
            yield
        if prompt.by_unit and self._obeyed == (prompt.turn, prompt.units[0]):
            return Decision(tuple(orders), reasons)
        decision = yield from self._bot.deliberate(view, prompt, orders)
        # The bot's plan is not what a scripted side is doing.
        return Decision(decision.orders, decision.reasons | reasons, None if reasons else decision.plan)

    def _due(self, view: View, prompt: Prompt) -> list[tuple[int, ScheduledStep]]:
        """Takes the next line of each prompted unit out of the script, and gives it with the unit's id."""
        due: dict[int, ScheduledStep] = {}
        later = []
        for line in self._lines:
            id = self._cast.real_id(line.unit, view.units.values())
            if line.turn < prompt.turn:
                if not line.step.wait:
                    self._report(line, "It had no chance to carry out the script's order.")
            elif line.turn == prompt.turn and id in prompt.units and id not in due:
                due[id] = line
            else:
                later.append(line)
        self._lines = later
        return list(due.items())

    def _report(self, line: ScheduledStep, cause: str) -> None:
        name = f"{self._cast.unit(line.unit).sheet.name}: "
        self._notify(f"Turn {line.turn}, {name}{cause.removeprefix(name)}")
