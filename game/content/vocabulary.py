"""Basic types of data files: the base model, bounded numbers, and enumerations."""

from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field

MAX_MAP_SIZE = 256
MAX_UNITS = 200
MAX_SIDES = 4


class Definition(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


Count = Annotated[int, Field(strict=True, ge=0, le=10_000)]
Positive = Annotated[int, Field(strict=True, ge=1, le=10_000)]
SmallCount = Annotated[int, Field(strict=True, ge=1, le=20)]
Metres = Annotated[int, Field(strict=True, ge=0, le=200)]
Signed = Annotated[int, Field(strict=True, ge=-100, le=100)]
Percent = Annotated[int, Field(strict=True, ge=0, le=100)]
Score = Annotated[int, Field(strict=True, ge=1, le=100)]
Level = Annotated[int, Field(strict=True, ge=0, le=8)]
Coordinate = Annotated[int, Field(strict=True, ge=0, lt=MAX_MAP_SIZE)]
MapSquare = tuple[Coordinate, Coordinate]
SideIndex = Annotated[int, Field(strict=True, ge=0, lt=MAX_SIDES)]
"""From 0. Map files and the screen count sides from 1."""

OMIT_EMPTY = Field(exclude_if=lambda value: not value)
OMIT_NONE = Field(exclude_if=lambda value: value is None)
"""For fields that most definitions leave at their default, and that records need not store."""

DICE_PATTERN = r"^(?:(\d|1\d|20)d([2-9]|1\d|20)?)?((?:[+-]|^)\d{1,3})?(?:\((\d)\))?$"
DiceText = Annotated[str, Field(pattern=DICE_PATTERN, min_length=1)]
"""`2d8(3)`, `3d+1` (six-sided), `+1` or `0`. The figure in brackets is the percentile rulebook's lethality."""

Factor = Literal[
    "point-blank", "short", "medium", "long", "slow", "quick", "soft-cover", "hard-cover", "large", "crew",
    "advantage", "aim", "wrong-hand", "two-weapons", "heavy", "braced-heavy", "shift",
]  # fmt: skip
"""The to-hit modifiers, to each of which a rulebook gives a value."""
Skill = Literal[
    "beam", "projectile", "gyrojet", "primitive", "grenades", "missiles", "demolitions",
    "melee", "martial-arts", "piloting", "gunnery", "medic", "technician", "music",
]  # fmt: skip
Ability = Literal["strength", "stamina", "dexterity", "reaction", "intuition", "willpower", "luck"]
DamageType = Literal[
    "bullet", "blast", "blow", "laser", "maser", "proton", "bolt", "plasma",
    "sonic", "electric", "gas", "fire", "other",
]  # fmt: skip
SaveType = Literal["melee", "blade", "bolt", "gauss", "blaster", "plasma", "laser"]
BotLevel = Literal["random", "recruit", "veteran", "elite"]
PlanKind = Literal["mass", "split", "raid", "deny", "hold", "flank", "fall-back"]
HouseRule = Literal["momentum", "fire-and-move", "bleed-out"]
HOUSE_RULES: tuple[HouseRule, ...] = get_args(HouseRule)
RangeGroup = Literal["A", "B", "C", "D", "E", "F"]
Size = Literal["small", "normal", "huge"]
Condition = Literal[
    "stunned", "asleep", "poisoned", "entangled", "burning", "groggy", "surprised", "enraged", "shielded", "braced",
    "captive",
]  # fmt: skip
CloudKind = Literal["smoke", "fire", "darkness", "cable", "fluid", "weightless", "cold", "stale-air", "embers"]
Theme = Literal["town", "wilderness", "ship", "desert", "snow"]
WeaponLook = Literal[
    "pistol", "rifle", "long-rifle", "heavy", "launcher", "bow", "spear", "knife", "sword", "club", "axe", "fist"
]
ShotLook = Literal["tracer", "beam", "pulse", "wave", "arc", "rocket", "dart", "arrow"]
VehicleLook = Literal["cycle", "hover-cycle", "car", "transport", "explorer"]
SpeciesLook = Literal[
    "human", "dralasite", "vrusk", "yazirian", "humma", "ifshnit", "osakar", "mechanon", "sathar", "beast"
]
