"""Incidents: the facts that commentary and highlights choose from."""

from dataclasses import dataclass, field

from game.content.io.paths import asset_tables

CONFIG = asset_tables("ui/commentary.toml")
LIMITS: dict[str, float] = CONFIG["limits"]


@dataclass(frozen=True, slots=True)
class Incident:
    kind: str
    """A table in `assets/ui/commentary.toml`."""
    turn: int
    start: int
    end: int
    """It takes up the journal from `start` to just before `end`, where its facts hold."""
    facts: dict[str, str | int] = field(default_factory=dict)
    falls: int = 0

    @property
    def weight(self) -> float:
        return float(CONFIG[self.kind]["weight"] + self.falls * LIMITS["fall_weight"])

    def overlaps(self, other: "Incident") -> bool:
        return self.start < other.end and other.start < self.end
