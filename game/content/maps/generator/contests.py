"""Even contests: every side fights alone for the same zone or points, on mirrored ground."""

from game.content.maps.box import Box, box_round
from game.content.maps.generator.config import CONFIG
from game.content.maps.generator.draft import Draft
from game.content.maps.generator.ground.canvas import NoRoomError
from game.content.maps.generator.placement import Site, area_table
from game.grid.geometry import Region


def add_contest(draft: Draft) -> None:
    site, start = draft.site, draft.site.ground.start
    marked = site.ground.target
    zone = box_round([*marked.squares(), *site.opposite(marked).squares()])
    if start:
        draft.starts = [start, site.opposite(start)]
        if site.region(start) & ~site.free or not site.hidden(*draft.starts):
            raise NoRoomError
    else:
        draft.starts = site.rival_starts(zone, len(draft.sides))
    for side, box in zip(draft.sides, draft.starts, strict=True):
        squares = site.take_start(box)
        side |= {"deploy": area_table(box)} if start else {"deploy": area_table(site.clipped(box.inset(-1))), **squares}
    draft.label(draft.text(site.ground.heart.block.title), (zone.middle[0], zone.top - 1))
    if faction := draft.forces.faction:
        draft.sides[1]["squad"] = faction.name
    count = draft.config.count - ("clock" in draft.twists)
    draft.brief(draft.config.briefings, count=count)
    keys = {"title": draft.title(draft.config.title), "count": count}
    site.free &= ~site.region(zone.inset(-2))
    if draft.request.goal == "zone":
        draft.add("goals", kind="zone", **keys, area=area_table(zone))
        return
    points = _flank_points(site, start, zone) if start else [_home_point(site, box, zone) for box in draft.starts]
    draft.add("goals", kind="points", **keys, area=[*map(area_table, (zone, *points))], hold=CONFIG.points_to_hold)


def _point(site: Site, *choices: Region) -> Box:
    """In a block's own place for a goal or a guard, where there is one."""
    masks = site.marked("goal"), site.marked("guard") | site.marked("patrol"), site.roomy(), -1
    x, y = site.pick(*(region & mask for region in choices for mask in masks))
    point = site.clipped(Box(x, y, x, y).inset(-1))
    site.free &= ~site.region(point.inset(-1))
    return point


def _flank_points(site: Site, start: Box, zone: Box) -> list[Box]:
    """A point well off the straight way between the starts, and its opposite."""
    ours, theirs, middle = (site.distances(site.region(box)) for box in (start, site.opposite(start), zone))
    walk = site.steps(ours, zone)
    flank = ours.within(walk + walk // 2) & ~ours.within(walk) & ~theirs.within(walk)
    point = _point(site, flank & ~middle.within(walk // 3), flank)
    if point.overlaps(site.opposite(point)):
        raise NoRoomError
    return [point, site.opposite(point)]


def _home_point(site: Site, start: Box, zone: Box) -> Box:
    """A point about half as far from a start as the zone is."""
    distances = site.distances(site.region(start))
    half = max(3, site.steps(distances, zone) // 2)
    band, middle = site.band(distances, half, half + 1), site.distances(site.region(zone))
    return _point(site, band & middle.within(2 * half), band)
