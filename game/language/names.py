"""What players read for the things that the rules know by an id."""

import re

from game.grid.tiles import Tile
from game.language.text import language_in_use, mark, term, tr

GAPS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")
TILES = {
    "ground": mark("ground"), "road": mark("road"), "floor": mark("floor"),
    "wall": mark("wall"), "hull": mark("hull"), "door": mark("door"),
    "open-door": mark("open door"), "locked-door": mark("locked door"), "window": mark("window"),
    "broken-window": mark("broken window"), "low-cover": mark("low cover"), "brush": mark("brush"),
    "rubble": mark("rubble"), "water": mark("water"), "high-ground": mark("high ground"),
    "void": mark("void"), "fuel": mark("fuel drum"), "straw": mark("straw"), "bales": mark("bales"),
    "lamp": mark("lamp"), "barred-door": mark("barred door"),
}  # fmt: skip
SKILLS = {
    "beam": mark("Beam"), "projectile": mark("Projectile"), "gyrojet": mark("Gyrojet"),
    "primitive": mark("Primitive"), "grenades": mark("Grenades"), "missiles": mark("Missiles"),
    "demolitions": mark("Demolitions"), "melee": mark("Melee"), "martial-arts": mark("Martial arts"),
    "piloting": mark("Piloting"), "gunnery": mark("Gunnery"), "medic": mark("Medic"),
    "technician": mark("Technician"), "music": mark("Music"),
}  # fmt: skip
ABILITIES = {
    "strength": mark("Strength"), "stamina": mark("Stamina"), "dexterity": mark("Dexterity"),
    "reaction": mark("Reaction"), "intuition": mark("Intuition"), "willpower": mark("Willpower"),
    "luck": mark("Luck"),
}  # fmt: skip
STATES = {
    "stunned": mark("stunned"), "asleep": mark("asleep"), "poisoned": mark("poisoned"),
    "entangled": mark("entangled"), "burning": mark("burning"), "groggy": mark("groggy"),
    "surprised": mark("surprised"), "enraged": mark("enraged"), "shielded": mark("shielded"),
    "braced": mark("braced"), "captive": mark("captive"), "prone": mark("prone"),
    "encumbered": mark("encumbered"), "held": mark("held"), "swimming": mark("swimming"),
    "bleeding": mark("bleeding"), "unaware": mark("unaware"), "suspicious": mark("suspicious"),
    "alert": mark("alert"), "pinned": mark("pinned"),
}  # fmt: skip


_THINGS = {
    "engine": mark("engine"), "steering": mark("steering"), "gun": mark("gun"), "screen": mark("screen"),
    "viewport": mark("viewport"), "console": mark("console"), "safe": mark("safe"), "bomb": mark("bomb"),
}  # fmt: skip


def capitalised(words: str) -> str:
    return words[:1].upper() + words[1:]


def title_of(name: str) -> str:
    """The title that an entry has unless it gives one: `auto-rifle` is `Auto rifle`."""
    return capitalised(GAPS.sub(" ", name).strip())


def term_title(id: str) -> str:
    return title_of(id) if term(id) == id else capitalised(term(id))


def mid_sentence(words: str) -> str:
    """Only English loses the capital: in another language it may be a noun's own."""
    return words[:1].lower() + words[1:] if language_in_use().name == "en" and not words[1:2].isupper() else words


def thing_name(thing: str) -> str:
    """A vehicle's component, or a task's object."""
    return tr(_THINGS.get(thing, thing))


def state_name(state: str) -> str:
    return tr(STATES.get(state, state))


def tile_name(tile: Tile) -> str:
    return tr(TILES[tile.id])
