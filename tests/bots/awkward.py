"""Seeded awkward maps and odd squads, on which a bot that nobody opposes must still get through."""

from random import Random

from game.battle import Battle
from game.bots import make_bot
from game.content.maps import parse_map
from game.model.orders import Order
from tests.arena import RULES

LEVELS = ("recruit", "veteran", "elite")
HEIGHT, ROOM, TURNS = 7, 5, 30
SQUADS = (
    'gear = ["knife"]',
    "gear = []",
    'gear = ["auto-pistol"], skills = { piloting = 4 }',
    'gear = ["auto-rifle"], skills = { projectile = 3, piloting = 1 }, wounds = 30',
    'gear = ["frag-grenade"], skills = { grenades = 2 }',
    'gear = ["ke-2000", "smoke-grenade", "mine"], dexterity = 10',
    'gear = ["gyrojet-rifle", "medkit"], species = "vrusk", skills = { medic = 3 }',
    'gear = ["knife"], species = "yazirian", skills = { melee = 3 }',
)
WAYS = ("door", "gap", "sill", "parked", "screened", "mined", "half mined", "console", "water")
GOALS = ("zone", "break-out", "retrieve", "enemy")


def awkward_map(seed):
    """Rooms in a row, each with one awkward way into the next, and the goal or an idle enemy in the last."""
    dice = Random(seed)
    ways, goal = dice.sample(WAYS, 2), GOALS[seed // 9 % len(GOALS)]
    width = (ROOM + 1) * (len(ways) + 1) + 5
    rows, more = [["."] * width for _ in range(HEIGHT)], []
    for index, way in enumerate(ways):
        x, y = 10 + index * (ROOM + 1), dice.randrange(1, HEIGHT - 2)
        for row in rows:
            row[x] = "~" if way == "water" else "#"
        rows[y][x] = {"door": "+", "sill": "=", "console": "L"}.get(way, ".")
        if way == "parked":
            more.append(f'[[vehicles]]\ntype = "ground-car"\nat = [{x - 2}, {y}]\nheading = "north"')
        if way == "half mined":
            rows[0 if y > 2 else HEIGHT - 1][x] = "+"
        if way in ("mined", "half mined"):
            more.append(f'[[mines]]\ntype = "tangler-mine"\nat = [{x}, {y}]\nside = 1')
        if way == "console":
            more.append(f'[[tasks]]\nobject = "console"\nside = 1\nat = [{x - 3}, 0]\nshifts = 6\nopens = [[{x}, {y}]]')
        if way == "screened":
            rows[y][x - 2] = rows[y - 1][x - 2] = rows[y + 1][x - 2] = "#"
    if dice.random() < 0.5:
        more.append('[[vehicles]]\ntype = "ground-car"\nat = [3, 2]\nheading = "east"\nside = 1\ncrew = 2')
    end, y = width - 3, dice.randrange(HEIGHT)
    area = f"area = {{ from = [{end - 1}, {y}], to = [{end}, {y}] }}"
    for row in rows:
        row[end + 1] = "." if goal == "enemy" else "H"
    if goal == "retrieve":
        more.append(f'[[items]]\nname = "Box"\nat = [{end - 2}, {HEIGHT - 1 - y}]')
    if goal != "enemy":
        more.append(f'[[goals]]\nkind = "{goal}"\nside = 1\ncount = 1\n{area}')
    rows[3][0], rows[y][-1] = "1", "2"
    units = ", ".join(f"{{ {dice.choice(SQUADS)} }}" for _ in range(dice.randint(2, 3)))
    grid = "\n".join(map("".join, rows))
    sides = f"[[sides]]\nsquad.units = [{units}]\n[[sides]]\nsquad.units = [{{ gear = [] }}]\n"
    return f"turn_limit = {TURNS}\ngrid = '''\n{grid}\n'''\n{sides}" + "\n".join(more)


def awkward_battle(seed):
    return Battle(parse_map(awkward_map(seed)), RULES[seed % 3], seed), LEVELS[seed // 3 % 3]


def gets_through(seed):
    """Whether it meets its goal, or hurts or holds its enemy, before the last turn."""
    battle, level = awkward_battle(seed)
    bot = make_bot(level, seed)
    while (prompt := battle.prompt) and battle.turn < TURNS:
        battle.submit([Order(id) for id in prompt.units] if prompt.side else bot.decide(battle.view(0), prompt))
        enemy = battle.view(1).units[1001]
        if enemy.held or enemy.health.points < enemy.health.full:
            return True
    return bool(battle.outcome and battle.outcome.winner == 0)
