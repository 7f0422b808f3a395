"""Teams, deployment areas and units as Tiled objects."""

import pytest

from game.content.maps import check_map, load_map, parse_map

TOML = """
grid = '''
........
........
........
........
'''
[[sides]]
team = 1
briefing = "Go quietly."
deploy = [{ from = [0, 0], to = [1, 3] }, { from = [2, 0], to = [2, 0] }]

[[sides]]
name = "Guards"
[[sides.squad.units]]
name = "Sentry"
at = [6, 0]
facing = "west"
stamina = 60
unaware = true
gear = ["auto-rifle", "2 frag-grenade"]
skills = { projectile = 3, martial-arts = 1, medic = 2 }
patrol = [[6, 0], [6, 3]]

[[units]]
name = "Doctor"
side = 1
at = [7, 3]
prone = true
wounds = 40
vip = true
patrol = [[5, 3]]
"""


def thing(id, kind, name, place, shape="", **properties):
    listed = "".join(f'<property name="{key}" value="{value}"/>' for key, value in properties.items())
    return f'<object id="{id}" type="{kind}" name="{name}" {place}><properties>{listed}</properties>{shape}</object>'


SENTRY = {"facing": "West", "stamina": 60, "unaware": "TRUE", "gear": "auto-rifle, 2 frag-grenade", "medic": 2}
OBJECTS = "".join(
    [
        thing(1, "patrol", "sentry", 'x="65" y="5"', '<polyline points="0,0 0,30"/>'),
        thing(2, "deploy", "", 'x="0" y="0" width="20" height="40"', side=1, team=1, briefing="Go quietly."),
        thing(3, "deploy", "", 'x="25" y="5"', side=1),
        thing(4, "side", "Guards", 'x="0" y="0"', side=2),
        thing(
            5, "unit", "Sentry", 'x="65" y="5"', side=2, squad="true", skills="projectile 3, Martial arts=1", **SENTRY
        ),
        thing(6, "unit", "Doctor", 'x="75" y="35"', side=1, prone="true", wounds=40, vip="true", patrol="5,3"),
    ]
)


@pytest.fixture
def tmx(tmp_path):
    def write(objects):
        head = '<map orientation="orthogonal" width="8" height="4" tilewidth="10" tileheight="10">'
        (path := tmp_path / "map.tmx").write_text(f"{head}<objectgroup>{objects}</objectgroup></map>")
        return path

    return write


def test_objects_say_all_that_the_toml_says(tmx):
    drawn, typed = load_map(tmx(OBJECTS)), parse_map(TOML)
    assert (drawn.field.sides, drawn.squads) == (typed.field.sides, typed.squads)
    assert (drawn.units, drawn.briefings) == (typed.units, typed.briefings)


@pytest.mark.parametrize(
    ("old", "new", "place", "cause"),
    [
        ('"team" value="1"', '"team" value="7"', "object 2, team", "at most 4"),
        ('value="40"', 'value="many"', 'object 6 "Doctor", wounds', "whole number"),
        ('x="75" y="35"', 'x="65" y="5"', 'object 6 "Doctor", at', "already stands"),
        ("auto-rifle,", "auto-rifel,", 'object 5 "Sentry", gear', "auto-rifle"),
        ("projectile 3", "projectile", 'object 5 "Sentry"', "skills must be written as"),
        ('"squad" value="true"', '"squad" value="rangers"', 'object 5 "Sentry"', "true or false"),
    ],
)
def test_a_fault_names_its_object(tmx, old, new, place, cause):
    fault = check_map(tmx(OBJECTS.replace(old, new)))[0]
    assert fault.file.endswith("map.tmx") and fault.place == place and cause in fault.cause


def test_another_games_units_are_passed_over_with_a_warning(tmx):
    warnings = []
    scenario = load_map(tmx(OBJECTS + thing(9, "unit", "Orc", 'x="5" y="5"', hp=3)), warn=warnings.append)
    assert len(scenario.units) == 1 and 'not used without the property "side"' in warnings[0]
