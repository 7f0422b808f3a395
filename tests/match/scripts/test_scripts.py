import re
from pathlib import Path

import pytest

from game.content.errors import ContentError
from game.grid.geometry import Direction
from game.match import demo_matches, load_script, script_names
from game.match.scripts.reader import DEMOS
from game.model.events import REFEREE, Shot
from game.model.orders import Cover, Fire, Move, Order, Plant, Throw, Watch
from game.model.stunts import Dive, Jump, Shove, Snatch, Tackle, TimedBlow
from game.model.talents import UseTalent
from game.records import VerifyStatus, verify
from game.tactics.actions.demolish import Demolish
from tests.records.fuzzing import mutated_script, try_script
from tests.records.helpers import RULEBOOKS, YARD

HEADING = 'kind = "demo"\nmap = "yard.toml"\nbots = ["random", "random"]\n'


@pytest.fixture
def script(tmp_path):
    (tmp_path / "yard.toml").write_text(YARD, encoding="utf-8")

    def write(text, rules="column", heading=HEADING):
        (tmp_path / "show.toml").write_text(f'{heading}rulebook = "{rules}"\n{text}', encoding="utf-8")
        return load_script(tmp_path / "show.toml")

    return write


def waiting(*names):
    return "".join(f'{{ turn = 1, unit = "{name}", wait = true }},' for name in names)


def first_turn(script):
    """The orders given to each unit in turn 1, by name; and the notices up to the next turn's orders."""
    with script.match() as match:
        while match.busy and match.battle.turn < 2:
            match.advance()
        given = [order for answer in match.record().answers for order in answer]
    names = {unit.id: unit.sheet.name for unit in script.cast.opening.units.values()}
    return {name: [order for order in given if order.unit == id] for id, name in names.items()}, match.notices


def unit(script, name):
    return script.cast.find(name, "unit")


@pytest.mark.parametrize("name", script_names())
def test_a_shipped_demo_shows_what_its_captions_say_and_needs_no_fallback(name):
    assert load_script(name).dry_run() == []


def test_the_shipped_demos_claim_each_highlight_and_each_rulebook():
    scripts = [load_script(name) for name in script_names()]
    assert len(scripts) >= 5
    assert {script.rules for script in scripts} == set(RULEBOOKS)
    claimed = {claim.shows for script in scripts for claim in script.claims if claim.cue.text}
    assert claimed >= {"opportunity_shot", "scatter", "ram", "melee", "ship_damage"}


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("cover = [4, 4], least = 30", {"action": Cover((4, 4), least=30)}),
        ('watch = true, face = "SE"', {"action": Watch(), "facing": Direction.SOUTH_EAST}),
        ("throw = [4, 4], fuse = 2", {"action": Throw("frag-grenade", (4, 4), 2)}),
        ('plant = [2, 2], item = "Frag Grenade"', {"action": Plant("frag-grenade", (2, 2))}),
        ("prone = true", {"move": Move(prone=True)}),
        ("demolish = [5, 2]", {"action": Demolish((5, 2))}),
        ("watch = true, then = [2, 2]", {"action": Watch(), "retreat": Move(((2, 2),))}),
        ("wait = true", {}),
    ],
)
def test_a_step_becomes_its_order(script, words, expected):
    show = script(f'orders = [{{ turn = 1, unit = "ash", {words} }}]')
    orders, notices = first_turn(show)
    assert (orders["Ash"], notices) == ([Order(unit(show, "Ash").id, **expected)], [])


@pytest.mark.parametrize("rules", RULEBOOKS)
def test_a_unit_walks_by_its_waypoints_at_the_gentlest_gait_and_the_bot_fills_in_the_rest(script, rules):
    show = script(
        f'orders = [{{ turn = 1, unit = "Ash", to = [4, 3], via = [[2, 4]] }}, {waiting("Yew", "Zoë")}]', rules
    )
    orders, notices = first_turn(show)
    (order,) = orders["Ash"]
    assert (order.move.path[-1], (2, 4) in order.move.path, order.move.gait, notices) == ((4, 3), True, "walk", [])
    assert orders["Birch"]


def test_where_units_take_turns_a_units_lines_are_played_one_after_another(script):
    steps = '{ turn = 1, unit = "Ash", to = [2, 4] }, { turn = 1, unit = "Ash", to = [4, 4] },'
    orders, _ = first_turn(script(f"orders = [{steps}{waiting('Birch', 'Yew', 'Zoë')}]", "pool"))
    assert [order.move.path[-1] for order in orders["Ash"]] == [(2, 4), (4, 4)]


def test_one_name_takes_all_of_a_weapons_shots(script):
    show = script('orders = [{ turn = 1, unit = "Ash", to = [3, 3], fire = "Yew" }]')
    rate = show.scenario.catalogue.weapons["auto-rifle"].rate
    assert first_turn(show)[0]["Ash"][0].action == Fire((unit(show, "Yew").id,) * rate)


def test_an_order_that_the_battle_makes_impossible_falls_back_to_the_bot_with_a_notice(script):
    show = script(f'orders = [{{ turn = 1, unit = "Ash", strike = "Yew" }}, {waiting("Yew", "Zoë")}]')
    orders, (notice,) = first_turn(show)
    assert re.fullmatch(r"Turn 1, Ash: [^:]+\. The bot decides instead\.", notice)
    assert len(orders["Ash"]) == 1


def test_a_scripted_battle_leaves_a_record_that_verifies(script):
    with script('orders = [{ turn = [1, 2], unit = "Ash", watch = true, why = "Patience." }]').match() as match:
        while "Patience." not in match.reasons.latest.values():
            match.advance()
        match.play_out()
        assert verify(match.record()).finding is VerifyStatus.AGREES


def test_a_caption_comes_with_its_event_and_never_without_it(script):
    show = script(f"""
        orders = [{{ turn = 1, unit = "Ash", to = [3, 3], fire = "Yew" }}, {waiting("Birch", "Yew", "Zoë")}]
        camera = [{{ turn = 1, look = "Yew", zoom = 2 }}]
        captions = [
            {{ text = "Bang", shows = "shot", unit = "Ash", target = "Yew" }},
            {{ text = "Not Birch", turn = 1, shows = "shot", unit = "Birch" }},
            {{ text = "No car", shows = "ram" }},
        ]""")
    with show.match() as match:
        match.play_out()
        camera, bang = match.cues
        shots = [n for n, (told, event) in enumerate(match.battle.journal) if told & REFEREE and type(event) is Shot]
    assert (camera.unit, camera.zoom, bang.text, bang.position) == (unit(show, "Yew").id, 2, "Bang", shots[0])
    assert [remark.split('"')[1] for remark in show.dry_run()] == ["Not Birch", "No car"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ('fire = "Yeww"', 'no unit or vehicle called "Yeww"; did you mean "yew"'),
        ("to = [40, 2]", "40,2 is outside the map"),
        ("to = [5, 2]", "stand there: wall"),
        ('to = [11, 4], gait = "walk"', "Too far"),
        ("to = [3]", "written as .x, y."),
        ("watch = true, reload = true", "one action, and this has watch and reload"),
        ("watch = true, fuse = 1", "fuse goes with throw or plant"),
        ('throw = [4, 4], item = "frag-granade"', 'does not carry "frag-granade"; did you mean'),
        ("launch = [4, 4]", "carries nothing to launch"),
        ('watch = true, weapon = "blaster"', 'nobody here has "blaster"'),
        ("wach = true", 'did you mean "watch"'),
        ('why = "Because"', "give a move"),
    ],
)
def test_a_wrong_order_is_named_by_line_turn_unit_and_cause(script, words, cause):
    entry = "\n".join(re.split(r", (?=\w+ =)", words))
    with pytest.raises(ContentError, match=rf'show\.toml: line \d+, orders\[1\].*turn 1, unit "Ash": .*{cause}'):
        script(f'[[orders]]\nturn = 1\nunit = "Ash"\n{entry}')


def test_all_of_a_scripts_faults_are_listed_at_once(script):
    with pytest.raises(ContentError) as caught:
        script("""
            orders = [{ turn = 99, unit = "Ash", wait = true }, { turn = 1, unit = "Asj", wait = true }]
            captions = [{ text = "Hm", shows = "oportunity_shot" }]
            camera = [{ turn = 1, look = [0, 77] }]""")
    places = [fault.place.split(", ")[-1] for fault in caught.value.faults]
    assert places == ["orders[1].turn", "orders[2].unit", "camera[1].look", "captions[1].shows"]


def test_a_name_on_both_sides_needs_its_side_unless_it_is_a_target(script, tmp_path):
    (tmp_path / "yard.toml").write_text(YARD.replace("Yew", "Ash"), encoding="utf-8")
    with pytest.raises(ContentError, match='write "1:Ash"'):
        script(f"orders = [{waiting('Ash')}]")
    show = script('orders = [{ turn = 1, unit = "2:Ash", fire = "Ash" }]')
    assert show.lines[0].unit == unit(show, "2:Ash").id != unit(show, "1:Ash").id


def test_a_script_cannot_name_a_python_file(script, tmp_path):
    (tmp_path / "guest.py").write_text("raise SystemExit")
    with pytest.raises(ContentError, match="only on the command line"):
        script("", heading=HEADING.replace('"random"]', '"guest.py"]'))


def test_a_damaged_script_is_accepted_or_clearly_refused(tmp_path):
    text = (
        (DEMOS / "close-quarters.toml").read_text(encoding="utf-8").replace("grounds/", f"{DEMOS.as_posix()}/grounds/")
    )
    outcomes = set()
    for seed in range(12):
        (tmp_path / "mutant.toml").write_text(mutated_script(text, seed), encoding="utf-8")
        outcomes.add(try_script(tmp_path / "mutant.toml"))
    assert outcomes == {True, False}


def test_the_endless_programme_plays_each_script_and_then_the_maps():
    programme, scripted = demo_matches(seed=2), []
    for _ in range(len(script_names()) + 1):
        with next(programme) as match:
            scripted.append(match.director is not None)
    assert scripted == [True] * len(script_names()) + [False]


def test_the_manuals_script_does_what_it_says(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "authors" / "scripts.md").read_text(encoding="utf-8")
    (tmp_path / "example.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    assert load_script(tmp_path / "example.toml").dry_run() == []


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("jump = [2, 0]", Jump((2, 0))),
        ("dive = [0, 2]", Dive((0, 2))),
        ("shove = [0, 1]", Shove((0, 1))),
        ("topple = [0, 1]", Shove((0, 1), True)),
        ("snatch = [0, 1]", Snatch((0, 1))),
        ('timed_blow = "Crew"', TimedBlow(crew=True)),
        ('to = [1, 2]\ntackle = "Zed"', Tackle(1001)),
    ],
)
def test_a_script_orders_each_stunt(script, tmp_path, line, expected):
    sides = "".join(f'[[sides]]\nsquad = {{ units = [{{ name = "{name}" }}] }}\n' for name in ("Ash", "Zed"))
    (tmp_path / "yard.toml").write_text(f'grid = """\n1~..\n=...\n..2.\n"""\n{sides}', encoding="utf-8")
    steps = f'[[orders]]\nturn = 1\nunit = "Ash"\n{line}\n[[orders]]\nturn = 1\nunit = "Zed"\nwait = true\n'
    given, notices = first_turn(script(steps))
    assert (given["Ash"][0].action, list(notices)) == (expected, [])


@pytest.mark.parametrize("name", script_names())
def test_a_shipped_demo_is_captioned_to_its_end(name):
    assert "ended" in {claim.shows for claim in load_script(name).claims if not claim.optional}


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('talent = "Call Mortar"\nsquare = [3, 1]', ""),
        ('talent = "call-morter"\nsquare = [3, 1]', 'did you mean "call-mortar"'),
        ('talent = "call-mortar"\nenemy = "Zed"', "give it square"),
    ],
)
def test_a_script_orders_a_talent_or_says_what_is_wrong(script, tmp_path, line, fault):
    sides = "".join(f'[[sides]]\nsquad.units = [{{ name = "{name}", kind = "spotter" }}]\n' for name in ("Ash", "Zed"))
    (tmp_path / "yard.toml").write_text(f'grid = """\n1...\n....\n..2.\n"""\n{sides}', encoding="utf-8")
    steps = f'[[orders]]\nturn = 1\nunit = "Ash"\n{line}\n[[orders]]\nturn = 1\nunit = "Zed"\nwait = true\n'
    if fault:
        with pytest.raises(ContentError, match=fault):
            script(steps)
    else:
        assert first_turn(script(steps))[0]["Ash"][0].action == UseTalent("call-mortar", (3, 1))
