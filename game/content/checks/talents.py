"""Talent validation: keys that make sense only together."""

from collections.abc import Iterator

from game.content.problems import Problem
from game.content.schema.talents import EFFECT_KEYS, Talent

MAX_REACH = 80
"""Metres of range and of radius. It bounds the squares of a mark."""


def talent_problems(talent: Talent) -> Iterator[Problem]:
    aimed, winds_up = talent.aim != "self", talent.timing == "wind-up"
    rules = (
        ("name", talent.effects, f"a talent needs at least one effect: {', '.join(EFFECT_KEYS)}"),
        ("cooldown", not talent.ordered or talent.charges or talent.cooldown, "a talent needs charges or a cooldown"),
        ("aim", talent.ordered or not aimed, f'must be "self", since nobody aims a talent that is {talent.timing}'),
        ("range", not aimed or talent.range >= 2, "a talent that is aimed needs a range of at least 2 m"),
        ("range", talent.range <= MAX_REACH, f"must be at most {MAX_REACH}"),
        ("radius", talent.radius <= MAX_REACH, f"must be at most {MAX_REACH}"),
        ("shape", talent.shape == "circle" or talent.aim == "square", 'a line or a cone needs aim = "square"'),
        ("timing", talent.timing != "lane" or talent.effects == ("shots",), "a lane has shots, and no other effect"),
        ("aim", talent.timing != "lane" or talent.aim == "square", 'a lane needs aim = "square"'),
        ("aim", not talent.marks or talent.aim != "friend", "a wind-up cannot be aimed at a friend who is up"),
        ("waves", talent.waves == 1 or (winds_up and talent.aim == "square"), "only a wind-up at a square has waves"),
        ("waves", talent.waves == 1 or talent.shape == "circle", "only a circle has waves"),
        ("lone", not talent.lone or (winds_up and talent.follows), "only a wind-up at an enemy can need it alone"),
        ("volley", not talent.volley or talent.aim == "enemy", 'a volley needs aim = "enemy"'),
        ("send", not talent.send or talent.aim == "square", 'sending a friend needs aim = "square"'),
        ("leap", not talent.leap or aimed, "a leap needs something to aim at"),
        ("revive", not talent.revive or talent.aim == "fallen", 'reviving needs aim = "fallen"'),
        ("escape", not talent.escape or winds_up, 'an escape must be seen coming: set timing = "wind-up"'),
    )
    return (((key,), cause) for key, holds, cause in rules if not holds)
