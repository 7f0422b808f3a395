"""How a map writes each kind of goal. Reading, map checks and the editor's form follow from this table."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator
from pydantic_core import PydanticKnownError

_TARGET_KEYS = {"tasks": "task", "items": "item", "vehicles": "vehicle"}
_AREA_KEYS = {"none": (), "points": ("area", "hold"), "structures": ("area", "at")}
KIND_KEYS = ("unit", "task", "item", "vehicle", "at", "hold")
"""The keys, besides `area`, that only some kinds have."""


class GoalForm(NamedTuple):
    title: str
    title_with_target: str = ""
    area: Literal["none", "needed", "optional", "points", "structures"] = "none"
    targets: Literal["friends", "enemies", "captives", "tasks", "items", "vehicles"] | None = None
    """What it may name."""
    unnamed: Literal["refused", "all", "anyone", "vip"] | None = None
    """What it is about if it names nothing."""
    counts: Literal["targets", "score", "turns", "tasks", "ruins"] = "targets"
    """What `count` counts."""
    shared: bool = False
    """It may be left open to every side."""

    def title_for(self, targets: Sequence[str]) -> str:
        return (len(targets) == 1 and self.title_with_target.format(*targets)) or self.title

    @property
    def target_key(self) -> str:
        return _TARGET_KEYS.get(self.targets or "", "unit")

    @property
    def keys(self) -> tuple[str, ...]:
        return _AREA_KEYS.get(self.area, ("area",)) + ((self.target_key,) if self.targets else ())


GOAL_FORMS = {
    "zone": GoalForm("Hold the zone", area="needed", counts="score", shared=True),
    "break-out": GoalForm("Break out", "", "needed", "friends", "anyone"),
    "escort": GoalForm("Bring the VIP through", "Bring {} through", "needed", "friends", "vip"),
    "tasks": GoalForm("Finish the job", targets="tasks", counts="tasks", shared=True),
    "survive": GoalForm("Hold out", counts="turns"),
    "kill": GoalForm("Take out the targets", "Take out {}", "none", "enemies", "refused"),
    "protect": GoalForm("Keep them alive", "Protect {}", "none", "friends", "refused"),
    "destroy": GoalForm("Destroy the target", "", "structures", "vehicles", counts="ruins"),
    "retrieve": GoalForm("Carry them out", "Carry out {}", "needed", "items", "all", shared=True),
    "rescue": GoalForm("Free the captives", "Free {}", "optional", "captives", "all"),
    "points": GoalForm("Hold the points", area="points", counts="score", shared=True),
}


def _known(kind: object) -> object:
    if isinstance(kind, str) and kind in GOAL_FORMS:
        return kind
    *others, last = map(repr, GOAL_FORMS)
    raise PydanticKnownError("literal_error", {"expected": f"{', '.join(others)} or {last}"})


GoalKind = Annotated[str, BeforeValidator(_known)]
