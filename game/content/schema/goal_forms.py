"""How a map writes each kind of goal. Reading, map checks and the editor's form follow from this table."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple

from pydantic import BeforeValidator
from pydantic_core import PydanticKnownError

from game.language.text import fill, learn_phrase, mark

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
    label: str = ""
    note: str = ""
    """The editor lists the kind by its `label`, over this."""

    def title_for(self, targets: Sequence[str]) -> str:
        """The title of a goal that gives none. It is stored in English, so `tr` is taught how it was made."""
        if len(targets) != 1 or not self.title_with_target:
            return self.title
        learn_phrase([part := (self.title_with_target, {"subject": targets[0]})])
        return fill(*part)

    @property
    def target_key(self) -> str:
        return _TARGET_KEYS.get(self.targets or "", "unit")

    @property
    def keys(self) -> tuple[str, ...]:
        return _AREA_KEYS.get(self.area, ("area",)) + ((self.target_key,) if self.targets else ())


GOAL_FORMS = {
    "zone": GoalForm(
        mark("Hold the zone"), area="needed", counts="score", shared=True,
        label=mark("Zone"), note=mark("Score by standing in an area"),
    ),
    "break-out": GoalForm(
        mark("Break out"), "", "needed", "friends", "anyone",
        label=mark("Break out"), note=mark("Get units to an area"),
    ),
    "escort": GoalForm(
        mark("Bring the VIP through"), mark("Bring {subject} through"), "needed", "friends", "vip",
        label=mark("Escort"), note=mark("Bring one unit to an area alive"),
    ),
    "tasks": GoalForm(
        mark("Finish the job"), targets="tasks", counts="tasks", shared=True,
        label=mark("Tasks"), note=mark("Finish consoles, safes or bombs"),
    ),
    "survive": GoalForm(
        mark("Hold out"), counts="turns",
        label=mark("Survive"), note=mark("Hold out until a turn"),
    ),
    "kill": GoalForm(
        mark("Take out the targets"), mark("Take out {subject}"), "none", "enemies", "refused",
        label=mark("Kill"), note=mark("Take out named enemies"),
    ),
    "protect": GoalForm(
        mark("Keep them alive"), mark("Protect {subject}"), "none", "friends", "refused",
        label=mark("Protect"), note=mark("Keep named friends alive"),
    ),
    "destroy": GoalForm(
        mark("Destroy the target"), "", "structures", "vehicles", counts="ruins",
        label=mark("Destroy"), note=mark("Wreck a structure or a vehicle"),
    ),
    "retrieve": GoalForm(
        mark("Carry them out"), mark("Carry out {subject}"), "needed", "items", "all", shared=True,
        label=mark("Retrieve"), note=mark("Carry items to an area"),
    ),
    "rescue": GoalForm(
        mark("Free the captives"), mark("Free {subject}"), "optional", "captives", "all",
        label=mark("Rescue"), note=mark("Free the captives, and bring them out"),
    ),
    "points": GoalForm(
        mark("Hold the points"), area="points", counts="score", shared=True,
        label=mark("Points"), note=mark("Hold most of several areas"),
    ),
}  # fmt: skip


def _known(kind: object) -> object:
    if isinstance(kind, str) and kind in GOAL_FORMS:
        return kind
    *others, last = map(repr, GOAL_FORMS)
    raise PydanticKnownError("literal_error", {"expected": f"{', '.join(others)} or {last}"})


GoalKind = Annotated[str, BeforeValidator(_known)]
