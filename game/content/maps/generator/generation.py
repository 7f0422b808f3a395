"""Map generation from start to end: draws ground until the goal fits on it."""

from contextlib import suppress

from game.content.errors import ContentError, Fault
from game.content.library import Library, stock_catalogue
from game.content.maps.blocks import list_blocks
from game.content.maps.generator.config import CONFIG, Setting
from game.content.maps.generator.contests import add_contest
from game.content.maps.generator.draft import Draft
from game.content.maps.generator.forces import Forces
from game.content.maps.generator.ground.assembly import Layout, assemble
from game.content.maps.generator.ground.canvas import NoRoomError
from game.content.maps.generator.ground.routes import flaw
from game.content.maps.generator.missions import MISSIONS, add_mission
from game.content.maps.generator.placement import Site
from game.content.maps.generator.request import SETTINGS, Request, checked, size_for
from game.content.maps.generator.seeded_random import SeededRandom
from game.content.maps.generator.twists import add_twists
from game.content.maps.generator.writer import map_text

_MAX_ATTEMPTS = 200
_CHOOSY_ATTEMPTS = 30
"""After so many, a cramped or strange size takes any ground on which the goal fits."""
_DAYLIGHT_ATTEMPTS = 8
"""If the forces can be hidden on none of so many grounds, darkness hides them."""


def generate(kind: str, seed: int, width: int, height: int, *, goal: str = "zone", sides: int = 2) -> str:
    """A map file's text, the same for the same arguments. Raises ContentError for one that is unknown or unfit."""
    return generate_map(Request(kind, seed, goal, sides, (width, height)))


def generate_map(request: Request, library: Library | None = None) -> str:
    """A map file's text. The blocks and squads of the library's mods join the game's own. Raises ContentError."""
    return map_text(draft_map(request, library))


def draft_map(request: Request, library: Library | None = None) -> Draft:
    catalogue = library.catalogue if library else stock_catalogue()
    request = checked(request, catalogue)
    chance = SeededRandom(f"{request.kind} {request.goal} {request.seed:x}")
    names = [name for name, setting in SETTINGS.items() if request.kind in (name, setting.kind)]
    name = chance.pick([name for name in names if request.theme in SETTINGS[name].themes] or names)
    setting, layout = SETTINGS[name], _layout(request)
    blocks = list_blocks(library, name) if setting.ship else list_blocks(library, name, "")
    size = request.size or size_for(request.goal, request.sides, request.team)
    twists = _twists(request, setting, Forces(request, catalogue, chance), chance)
    misfits = 0
    for attempt in range(_MAX_ATTEMPTS):
        with suppress(NoRoomError):
            ground = assemble(setting, blocks, size, layout, chance)
            if attempt < _CHOOSY_ATTEMPTS and flaw(ground, roomy=not request.size):
                continue
            site = Site(ground, chance, misfits >= _DAYLIGHT_ATTEMPTS, catalogue.numbers.ground.lamp_radius)
            misfits += 1
            draft = Draft(site, setting, request, Forces(request, catalogue, chance), twists)
            (add_mission if request.goal in MISSIONS else add_contest)(draft)
            add_twists(draft)
            return draft
    raise ContentError(Fault("", "seed", f"this seed gives no {name} map of this size; try another, or a larger size"))


def _layout(request: Request) -> Layout:
    if request.goal in MISSIONS:
        return "siege" if request.goal == "defend" else "raid"
    return "duel" if request.sides == 2 else "melee"


def _twists(request: Request, setting: Setting, forces: Forces, chance: SeededRandom) -> list[str]:
    """Those that were asked for and fit. If there are none, one is drawn."""
    unfit = {
        "storm": not setting.storm,
        "relief": not forces.waves,
        "radio": not forces.waves,
        "cache": _layout(request) == "melee",  # Two caches cannot be fair to three or four rivals.
    }
    fitting = [name for name in CONFIG.goals[request.goal].twists if not unfit.get(name)]
    drawn = chance.pick([name for name in fitting if request.storms or name != "storm"])
    return [name for name in (request.twist, request.side_goal) if name in fitting] or [drawn]
