"""Small missions for tests, written as a map file would be. Units are drawn into the grid as in `Arena`."""

from dataclasses import replace

from game.battle import Battle
from game.battle.effects import casualties
from game.content.maps import parse_map
from tests.arena import LETTERS, Arena, referee


def mission_text(grid, rest="", top="", **units):
    """A keyword that is a unit's letter gives more of its keys, as TOML. `team` lists the sides' teams."""
    rows = grid.split()
    where = {char: [x, y] for y, row in enumerate(rows) for x, char in enumerate(row)}
    plain = "\n".join(rows).translate(dict.fromkeys(map(ord, "".join(LETTERS)), "."))
    text = f"{top}\ngrid = '''\n{plain}\n'''\n"
    for side, letters in enumerate(LETTERS):
        if present := [letter for letter in letters if letter in where]:
            usual = 'gear = ["auto-rifle"], skills = { projectile = 3, medic = 1, technician = 3 }'
            listed = ", ".join(f'{{ name = "{n}", at = {where[n]}, {units.get(n, usual)} }}' for n in present)
            start = [len(rows[0]) - 1 if side == 1 else 0, len(rows) - 1 if side == 2 else 0]
            text += f"[[sides]]\nname = '{letters}'\nstarts = [{start}]\nsquad.units = [{listed}]\n"
            text += f"team = {units['team'][side]}\n" if "team" in units else ""
    return text + rest


class Mission(Arena):
    def __init__(self, grid, rest="", rules="column", seed=0, top="", **units):
        self.scenario = parse_map(mission_text(grid, rest, top, **units))
        self.battle, self.since = Battle(self.scenario, rules, seed), 0

    @property
    def ids(self):
        return {unit.sheet.listed_name: unit.id for unit in self.truth.units.values()}

    @property
    def outcome(self):
        outcome = self.battle.outcome
        return outcome and (outcome.winner, outcome.ending, outcome.goal)

    def go(self, letter, square, *more):
        return self.turn(**{letter: (self.path(letter, square), *more)})

    def told(self, kind, side=None):
        """As `events`, from the start of the battle."""
        self.since = 0
        return self.events(kind, side)

    def said(self, side=None):
        return [message.text for message in self.told("message", side)]

    def marker(self, square):
        return next(id for id, marker in self.truth.markers.items() if marker.square == square)

    def wound(self, letter, fate="dead"):
        """Strike a unit down by the referee's hand, between two prompts."""
        unit = self[letter]
        with referee(self.battle) as world:
            casualties.set_health(world, unit.id, replace(unit.health, points=0, fate=fate), None)
        return self
