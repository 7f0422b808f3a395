"""Vision: where a figure looks from, and who sees it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from game.grid.geometry import Region, Square
from game.grid.terrain import Terrain


@dataclass(slots=True, eq=False)
class Vision:
    team: int | None
    """None for a vehicle, which everyone looks out for."""
    allies: int
    """The audience of its own team."""
    observers: int = 0
    """The audience that sees it, as last published."""
    body: tuple[Square, ...] = ()
    eyes: tuple[Square, ...] = ()
    """Its body, and then the squares that it leans to. Empty while it waits for the line-of-sight processor."""
    looking: bool = False
    seen_by: set[int] = field(default_factory=set)
    """The units that see it: enemies only, but anyone for a vehicle."""
    linked: set[int] = field(default_factory=set)
    """The rivals with a clear line to or from it, whatever the light."""
    view: Region = 0
    """All that its eyes have a clear line to, in any light; 0 until that is worth sweeping."""
    view_bytes: bytes = b""
    """The same, since a test of one bit of an integer costs as much as the whole map."""
    touched: Region = 0
    lines_tested: int = 0

    def sweep(self, terrain: Terrain) -> None:
        self.view, self.touched = viewshed(terrain, self.eyes)
        self.view_bytes = self.view.to_bytes(terrain.width * terrain.height // 8 + 1, "little")


def viewshed(terrain: Terrain, squares: Iterable[Square]) -> tuple[Region, Region]:
    """All with a clear line to one of these squares, and all that such lines reach: no change elsewhere alters it."""
    seen = touched = 0
    for square in squares:
        scan = terrain.sight.trace(square)
        seen, touched = seen | scan.seen, touched | scan.touched
    return seen, touched
