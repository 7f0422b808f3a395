"""Even contests: every side fights alone for the same zone or points."""

from game.content.maps.generator.builder import Box
from game.content.maps.generator.config import CONFIG, Table
from game.content.maps.generator.placement import NoRoomError, Site, area_table
from game.grid.geometry import Region

_NUMBER_WORDS = {2: "Two", 3: "Three", 4: "Four"}


def contest_tables(site: Site, goal: str, sides: int) -> Table:
    starts = site.ends if sides == 2 else site.rival_starts(sides)
    for side, start in enumerate(starts, 1):
        site.add_start(side, start)
    briefing = CONFIG.contests[goal].format(sides=_NUMBER_WORDS[sides], place=site.layout.place)
    if goal == "zone":
        zone = {"kind": "zone", "title": site.layout.goal, "area": area_table(site.zone)}
        return {"briefing": site.layout.briefing if sides == 2 else briefing, "goals": [zone]}
    site.free &= ~site.region(site.zone.inset(-2))
    points = _flank_points(site) if sides == 2 else [_home_point(site, start) for start in starts]
    areas = [area_table(box) for box in (site.zone, *points)]
    return {"briefing": briefing, "goals": [{"kind": "points", "area": areas, "hold": CONFIG.points_to_hold}]}


def _point(site: Site, *choices: Region) -> Box:
    x, y = site.pick(*(region & mask for region in choices for mask in (site.roomy(), -1)))
    point = site.clipped(Box(x, y, x, y).inset(-1))
    site.free &= ~site.region(point.inset(-1))
    return point


def _flank_points(site: Site) -> list[Box]:
    """A point well off the straight way between the starts, and its opposite."""
    ours, theirs, middle = (site.distances(site.region(box)) for box in (*site.ends, site.zone))
    walk = site.steps(ours, site.zone)
    flank = ours.within(walk + walk // 3) & ~ours.within(walk * 2 // 3) & ~theirs.within(walk)
    point = _point(site, flank & ~middle.within(walk // 3), flank)
    right, bottom = site.terrain.width - 1, site.terrain.height - 1
    opposite = Box(right - point.right, bottom - point.bottom, right - point.left, bottom - point.top)
    if point.overlaps(opposite):
        raise NoRoomError
    return [point, opposite]


def _home_point(site: Site, start: Box) -> Box:
    """A point about half as far from a start as the zone is."""
    distances = site.distances(site.region(start))
    half = max(3, site.steps(distances, site.zone) // 2)
    band, middle = site.band(distances, half, half + 1), site.distances(site.region(site.zone))
    return _point(site, band & middle.within(2 * half), band)
