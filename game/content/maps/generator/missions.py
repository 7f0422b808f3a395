"""Lopsided missions: odd sides have the goal, and even sides stand in their way."""

from collections.abc import Callable

from game.content.maps.box import Box
from game.content.maps.generator.config import CONFIG, Table
from game.content.maps.generator.draft import Draft
from game.content.maps.generator.ground.canvas import NoRoomError
from game.content.maps.generator.guards import post_guards
from game.content.maps.generator.placement import area_table
from game.grid.geometry import Region, Square, neighbours
from game.grid.tiles import CLEAR, Tile

_MAIN = "main"


def _goal_square(draft: Draft) -> Square:
    """Also names the block on the map, and gives its locked doors their console."""
    site, heart = draft.site, draft.site.ground.heart
    draft.centre = square = site.pick(site.terrain.region(heart.marked("goal")))
    draft.label(draft.text(heart.block.title), (heart.box.middle[0], heart.box.top))
    locked = [list(at) for at in heart.box.squares() if site.terrain[at] is Tile.LOCKED_DOOR]
    if locked and (consoles := site.terrain.region(heart.marked("lock")) & site.free):
        at = list(site.pick(consoles))
        draft.add("tasks", object="console", title=draft.words("lock"), at=at, side=1, opens=locked)
    return square


def _add_first_team(draft: Draft, start: Box, avoid: Region = 0) -> None:
    site = draft.site
    for index, side in enumerate(draft.sides):
        side |= {"name": draft.text(draft.config.sides[index])} | (
            {"team": index % 2 + 1} if len(draft.sides) > 2 else {}
        )
    site.free &= ~site.region(start.inset(-1))
    draft.starts.append(start)
    draft.sides[0] |= {"squad": "rangers", "deploy": area_table(start)}
    if len(draft.sides) > 2:
        draft.starts.append(box := site.start_near(start.middle, avoid, CONFIG.ally_distance))
        squad = {"units": draft.forces.friends(CONFIG.extra_units)}
        draft.sides[2] |= {"squad": squad, "deploy": area_table(box), **site.take_start(box)}


def _add_enemies(draft: Draft) -> list[Table]:
    """Gives the second team its squads, and returns all their units."""
    extra = CONFIG.extra_units if len(draft.sides) > 2 else 0
    sizes = [draft.forces.starting, extra] if len(draft.sides) == 4 else [draft.forces.starting + extra]
    if faction := draft.forces.faction:
        draft.sides[1]["name"] = draft.text(faction.title)
    for side, size in zip(draft.sides[1::2], sizes, strict=True):
        side["squad"] = {"units": draft.forces.enemies(size)}
    return [unit for side in draft.sides[1::2] for unit in side["squad"]["units"]]


def _guarded_goal(draft: Draft, unaware: bool) -> tuple[Square, Table]:
    """The goal's square, with guards round it that the first team cannot see from its start, and the way out."""
    site, start, way_out = draft.site, draft.site.ground.start, draft.site.ground.exit
    assert start and way_out
    square, exit_box = _goal_square(draft), Box(*way_out, *way_out).inset(-1)
    if site.region(start) & ~site.free or not site.terrain.has(site.free, way_out):
        raise NoRoomError
    site.free &= ~site.region(exit_box)
    _add_first_team(draft, start, site.seen_from([Box(*square, *square)]))
    walk = site.distances(site.region(start))
    hidden = ~site.seen_from(draft.starts) & ~walk.within(site.steps(walk, Box(*square, *square)) // 2)
    if not site.terrain.has(hidden, square):
        raise NoRoomError
    post_guards(draft, _add_enemies(draft), hidden, unaware)
    for side in draft.sides[1::2]:
        side |= site.take_start(site.start_near(square, ~hidden))
    draft.label(draft.words("way-out"), (way_out[0], exit_box.top - 1))
    return square, area_table(exit_box)


def _main_goal(draft: Draft, kind: str, **keys: object) -> None:
    draft.add("goals", kind=kind, name=_MAIN, title=draft.title(draft.config.title), side=1, **keys)


def _name_thing(draft: Draft) -> str:
    thing = draft.site.chance.pick(draft.config.things)
    draft.places["subject"] = draft.text(thing.phrase)
    return draft.text(thing.name)


def _add_person(draft: Draft, **keys: object) -> str:
    drawn = draft.text(draft.site.chance.pick(draft.config.people), name=draft.surname())
    draft.places["subject"] = name = draft.request.subject or drawn
    draft.add("units", name=name, **draft.config.person, **keys)
    return name


def _add_getaway(draft: Draft, way_out: Table) -> None:
    escape = {"title": draft.words("get-away"), "area": way_out, "count": draft.places["count"], "after": _MAIN}
    draft.add("goals", kind="break-out", name="getaway", side=1, **escape, required=True, otherwise=2)


def _add_task(draft: Draft, words: str, square: Square) -> str:
    """Work that takes some turns, so that the place has to be held. Gives its title."""
    title = draft.words(words)
    draft.add("tasks", **draft.config.task, title=title, side=1, at=list(square))
    draft.places["work"] = draft.config.task["turns"]
    return title


def _next_to(draft: Draft, square: Square) -> Square:
    site = draft.site
    return site.pick(site.band(site.distances(site.terrain.bit(square), 2), 1, 2))


def _rescue(draft: Draft) -> None:
    square, way_out = _guarded_goal(draft, unaware=True)
    captive = _add_person(draft, side=1, at=list(square))
    # Without the beacon, a squad could sprint in and out before the guards had stirred.
    beacon = _add_task(draft, "beacon", _next_to(draft, square))
    _main_goal(draft, "rescue", unit=captive, area=way_out, after=beacon, otherwise=2)


def _sabotage(draft: Draft) -> None:
    square, way_out = _guarded_goal(draft, unaware=True)
    # A solid block could shut a passage, unless there is a way round it.
    roomy = all(draft.site.terrain[near] in CLEAR for near in neighbours(square))
    draft.site.changes[square] = Tile.WALL if roomy else Tile.LOW_COVER
    draft.label(_name_thing(draft), (square[0], square[1] + 1))
    _main_goal(draft, "destroy", at=list(square), required=True, otherwise=2)
    _add_getaway(draft, way_out)


def _assassinate(draft: Draft) -> None:
    square, way_out = _guarded_goal(draft, unaware=True)
    target = _add_person(draft, side=2, at=list(square))
    _main_goal(draft, "kill", unit=target, required=True, otherwise=2)
    _add_getaway(draft, way_out)
    title = draft.words("get-away")
    draft.add("goals", kind="escort", name="flight", title=title, side=2, unit=target, area=way_out, hidden=True)
    flight = [{"say": draft.words("flight")}, {"reveal": "flight"}]
    draft.add("triggers", when={"alarm": True}, delay=CONFIG.flight_delay, do=flight)


def _retrieve(draft: Draft) -> None:
    square, way_out = _guarded_goal(draft, unaware=True)
    draft.add("items", name=_name_thing(draft), at=list(square))
    _main_goal(draft, "retrieve", area=way_out, after=_add_task(draft, "safe", _next_to(draft, square)), otherwise=2)


def _crossing(draft: Draft, task: str) -> Table:
    """Enemies lie in wait round the console that opens the way out. Gives the goal's keys."""
    square, way_out = _guarded_goal(draft, unaware=False)
    return {"area": way_out, "after": _add_task(draft, task, square), "otherwise": 2}


def _escort(draft: Draft) -> None:
    _main_goal(draft, "escort", **_crossing(draft, "beacon"), unit=_add_person(draft, side=1))


def _break_out(draft: Draft) -> None:
    _main_goal(draft, "break-out", **_crossing(draft, "gate"), count=draft.places["count"])


def _defend(draft: Draft) -> None:
    draft.header["door_bars"] = True
    # A force too small for every wave gives up sooner, or the last turns would be spent in waiting.
    draft.turns -= draft.config.waves[-1] - max(draft.forces.waves, default=draft.config.waves[0])
    draft.places["turns"] = draft.turns
    site, square = draft.site, _goal_square(draft)
    held = site.clipped(Box(*square, *square).inset(-CONFIG.held_radius))
    mast = _add_mast(draft)
    taken = site.region(site.ground.heart.box) | site.region(mast.inset(-1))
    start = site.start_near(square, ~site.roomy() | taken, CONFIG.defenders_distance)
    _add_first_team(draft, site.clipped(start.inset(-1)))
    _add_enemies(draft)
    exposed = site.terrain.grow(site.seen_from(draft.starts))
    if not draft.request.size:
        exposed |= site.distances(site.region(held) | site.region(mast)).within(CONFIG.least_approach)
    for side in draft.sides[1::2]:
        side |= site.take_start(draft.entry(exposed, CONFIG.least_approach + CONFIG.mast_distance[1]))
    _main_goal(draft, "survive", count=draft.turns)
    points = [area_table(held), area_table(mast)]
    title = draft.title(CONFIG.words["take"])
    draft.add("goals", kind="points", name="take", title=title, side=2, area=points, hold=1, count=draft.config.count)


def _add_mast(draft: Draft) -> Box:
    """A second place to hold, so that shutting the doors and sitting still does not win."""
    site = draft.site
    apart = site.band(site.distances(site.terrain.bit(draft.centre), CONFIG.mast_distance[1]), *CONFIG.mast_distance)
    apart &= ~site.region(site.ground.heart.box.inset(-2))
    x, y = site.pick(apart & site.marked("guard"), apart & site.roomy(), apart)
    draft.label(draft.words("mast"), (x, y - 2))
    return site.clipped(Box(x, y, x, y).inset(-1))


MISSIONS: dict[str, Callable[[Draft], None]] = {
    "rescue": _rescue,
    "sabotage": _sabotage,
    "assassinate": _assassinate,
    "retrieve": _retrieve,
    "defend": _defend,
    "escort": _escort,
    "break-out": _break_out,
}


def add_mission(draft: Draft) -> None:
    """The goal, and the waves that make waiting cost."""
    goal, config, forces = draft.request.goal, draft.config, draft.forces
    # Only a defence counts turns. The others count those who must get away, which follows the team.
    escaping = max(1, config.count * draft.request.team // CONFIG.usual_units)
    draft.places["count"] = config.count if goal == "defend" else escaping
    MISSIONS[goal](draft)
    draft.brief(config.briefings)
    for turn, size in forces.waves.items():
        turn += draft.site.extra_turns * (goal != "defend")
        draft.waves.append(draft.add_wave({"turn": turn}, forces.enemies(size), "wave"))
    if forces.reserves:
        draft.add_wave({"alarm": True}, forces.enemies(forces.reserves), "reserves", delay=CONFIG.reserve_delay)
        draft.briefing.append(draft.words("reserves-due"))
    for wave in draft.waves[: -1 if "relief" in draft.twists else None]:
        draft.briefing.append(draft.words("wave-due", **wave.places))
