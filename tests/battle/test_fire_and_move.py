"""The house rule `fire-and-move`: pinning, crossfire, point blank, takedowns and the limit on one shot."""

from fractions import Fraction

import pytest

import game
from game import Battle, Dive, Fire, Strike, Suppress, in_crossfire, is_pinned, load_map, make_bot, with_house_rules
from game.battle.effects.pinning import pin
from game.content.library import stock_catalogue
from game.grid.geometry import Direction
from game.grid.tiles import STANDABLE
from game.model.components import Cloud, HeldShots
from game.model.copying import replace
from game.model.orders import Move, Order
from game.model.pinning import PinnedBy, Suppressing
from game.tactics.combat.melee import melee_attack
from game.tactics.combat.pinning import gunner_of
from game.tactics.combat.shots import ranged_attack
from game.tactics.legality.choices import standing_order
from game.tactics.preview.danger import path_danger
from game.tactics.preview.pinning import crossfire_squares
from game.ui.play.orders.draft import OrderDraft
from tests.arena import HIT, MISS, RULES, Arena, referee
from tests.invariants import check_invariants

HOUSE = ("fire-and-move",)
LINE = """
    a.......A..
    ........B..
    ...........
    b.......C..
"""
FLANKED = """
    .......b.
    .........
    .........
    .........
    a.....=A.
"""
every_rulebook = pytest.mark.parametrize("rules", RULES)


def arena_of(grid, rules="column", **details):
    return Arena(grid, rules, **{"house": HOUSE, **details}).load(then=MISS)


def pin_of(arena, letter):
    return Suppress(arena[letter].square, arena.ids[letter])


def pinned_arena(rules, grid=LINE, **details):
    arena = arena_of(grid, rules, **details)
    return arena.turn(a=pin_of(arena, "A"))


def shot(arena, shooter, target, field=None):
    field = field or arena.truth
    unit = field.units[arena.ids[shooter]]
    return ranged_attack(field, unit, field.units[arena.ids[target]], unit.kit.arms[0])


def kinds(attack):
    return {modifier.kind for modifier in attack.trial.modifiers}


@every_rulebook
def test_a_gunner_pins_its_target_and_the_neighbours_with_no_roll(rules):
    arena = arena_of(LINE, rules)
    free = shot(arena, "A", "b").harm.mean
    arena.turn(a=pin_of(arena, "A"))
    assert [is_pinned(arena[letter]) for letter in "ABC"] == [True, True, False]
    assert [event.target for event in arena.events("suppressed")] == [arena.ids["A"], arena.ids["B"]]
    assert not arena.events("shot")
    assert arena["a"].kit.arms[0].loaded == 20 - arena.truth.numbers.fire_and_move.pin_rounds
    assert shot(arena, "A", "b").harm.mean < free / 2


@every_rulebook
def test_what_cannot_pin_is_refused(rules):
    plain, laser = arena_of(LINE, rules, house=()), arena_of(LINE, rules, a=["ke-2000"])
    assert "house rule" in str(plain.refusal("a", pin_of(plain, "A")))
    assert "automatic" in str(laser.refusal("a", pin_of(laser, "A")))
    arena = arena_of(LINE, rules)
    arena.give("a", pin_of(arena, "A")) if rules != "column" else arena.turn(a=pin_of(arena, "A"))
    assert "cannot pin if it is pinned" in str(arena.refusal("A", pin_of(arena, "b")))


@pytest.mark.parametrize("rules", ["percentile", "pool"])
def test_one_who_moves_draws_the_burst_that_its_preview_showed(rules):
    arena = arena_of(LINE.replace(".A", "=A"), rules)
    arena.give("a", pin_of(arena, "A")).until("A")
    loaded, move = arena["a"].kit.arms[0].loaded, arena.path("A", (10, 0))
    (burst,) = (a for step in path_danger(arena.view("A"), arena["A"], move) for a in step.attacks if a.blow.burst)
    assert not kinds(burst) & {"behind-tile", "target-moving-slowly"}
    arena.give("A", move)
    (fired,) = arena.events("shot")
    assert (fired.burst, fired.roll.terms, fired.expected) == (True, burst.trial.faces.terms, burst.harm.hundredths)
    assert (is_pinned(arena["A"]), is_pinned(arena["B"])) == (False, True)
    assert arena["a"].kit.arms[0].loaded == loaded


def test_where_sides_declare_the_pin_lasts_through_the_next_movement(tmp_path):
    arena = pinned_arena("column").reload(tmp_path).load(then=MISS)
    arena.turn(A=Move(((9, 0),)))
    assert [(event.target, event.burst) for event in arena.events("shot")] == [(arena.ids["A"], True)]
    assert not is_pinned(arena["B"])


def shots_of(arena, letter):
    return [event for event in arena.events("shot") if event.attacker == arena.ids[letter] and event.cause != "stray"]


def draft_of(arena, letter, *orders):
    draft = OrderDraft(arena.view(letter), arena.battle.prompt)
    draft.put_all(orders)
    return draft


def as_rolled(attacks):
    return [(attack.trial.faces.terms, attack.harm.hundredths) for attack in attacks]


def rolled(shots):
    return [(event.roll.terms, event.expected) for event in shots]


@pytest.mark.parametrize("gunner_moves", [None, Move(((1, 0),))])
def test_one_who_declares_later_cannot_outrun_a_pin_and_is_shown_so(gunner_moves):
    arena = arena_of(LINE, first=1)
    arena.battle.submit([Order(arena.ids["a"], gunner_moves, action=pin_of(arena, "A")), Order(arena.ids["b"])])
    run = Order(arena.ids["A"], Move(((9, 0), (10, 0))), action=Fire((arena.ids["b"],)))
    draft = draft_of(arena, "A", run)
    (burst,) = (attack for step in draft.danger(run.unit, run.move) for attack in step.attacks)
    (reply,) = draft.attack_preview(run).attacks
    assert "target-pinned" in kinds(burst) and "pinned" in kinds(reply)
    assert "will be by then" in draft.refusal(replace(run, action=pin_of(arena, "b")))
    arena.battle.submit([run, Order(arena.ids["B"]), Order(arena.ids["C"])])
    assert rolled(shots_of(arena, "a")) == as_rolled([burst])
    assert rolled(shots_of(arena, "A")) == as_rolled([reply])
    assert [is_pinned(arena[letter]) for letter in "AB"] == [False, True]
    check_invariants(arena.battle)


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("stays_put", [True, False])
def test_a_gunner_who_stays_put_covers_its_friends_move(first, stays_put):
    arena = arena_of(LINE, first=first)
    ids = arena.ids
    watch = Order(ids["A"], action=Fire((ids["b"],)))
    cross = Order(ids["b"], Move(((1, 3), (2, 3))))
    cover = Order(ids["a"], None if stays_put else Move(((1, 0),)), action=pin_of(arena, "A"))
    theirs = [watch, Order(ids["B"]), Order(ids["C"])]
    if first == 0:
        arena.battle.submit(theirs)
        draft = draft_of(arena, "b", cross)
        uncovered = draft.danger(cross.unit, cross.move)
        draft.put(cover)
        shown = [attack for step in draft.danger(cross.unit, cross.move) for attack in step.attacks]
        assert (as_rolled(shown) != as_rolled(uncovered[0].attacks)) == stays_put
        assert draft.incoming_fire().by_target[cross.unit].mean == pytest.approx(float(shown[0].harm.mean), abs=0.01)
        arena.battle.submit([cross, cover])
    else:
        arena.battle.submit([cross, cover])
        shown = draft_of(arena, "A", watch).attack_preview(watch).attacks
        arena.battle.submit(theirs)
    assert ("pinned" in kinds(shown[0])) == stays_put
    assert rolled(shots_of(arena, "A")) == as_rolled(shown)


@every_rulebook
def test_the_pinned_are_easier_to_hit_only_where_sides_declare(rules):
    free, pinned = shot(arena_of(LINE, rules), "b", "A"), shot(pinned_arena(rules), "b", "A")
    assert ("target-pinned" in kinds(pinned), pinned.chance > free.chance) == (rules == "column",) * 2


def test_a_talents_pin_gives_no_such_help_without_the_house_rule():
    arena = arena_of(LINE, house=())
    with referee(arena.battle) as world:
        pin(world, arena.ids["A"])
    assert is_pinned(arena["A"]) and "target-pinned" not in kinds(shot(arena, "b", "A"))


def test_a_gunner_with_no_order_goes_on_pinning_while_it_has_the_rounds():
    arena = pinned_arena("column")
    loaded = []
    while isinstance(standing_order(arena.view("a"), arena["a"]).action, Suppress):
        turn = arena.battle.turn
        while arena.battle.turn == turn:
            arena.battle.submit([Order(id) for id in arena.battle.prompt.units if id != arena.ids["a"]])
        loaded.append(arena["a"].kit.arms[0].loaded)
        assert is_pinned(arena["A"])
    assert loaded == [10, 5, 0]


def test_a_dive_escapes_the_burst():
    arena = arena_of("a.......A.=", "percentile")
    arena.give("a", pin_of(arena, "A")).load(then=HIT).give("A", Dive((9, 0)))
    assert arena["A"].square == (9, 0)
    assert not arena.events("shot")
    assert not is_pinned(arena["A"])


@every_rulebook
@pytest.mark.parametrize("how", ["hit", "moves", "smoke", "pinned", "fires"])
def test_the_pin_ends_with_the_gunners_fire(rules, how):
    arena = pinned_arena(rules, a={"gear": ["auto-rifle"], "stamina": 100, "strength": 100})
    assert is_pinned(arena["A"])
    if how == "smoke":
        with referee(arena.battle) as world:
            world.add_marker((4, 0), Cloud("smoke", tuple((x, y) for x in (4, 5) for y in range(4)), 9))
    else:
        letter, wish = {
            "hit": ("C", Fire((arena.ids["a"],))),
            "moves": ("a", Move(((1, 0),))),
            "pinned": ("C", pin_of(arena, "a")),
            "fires": ("a", Fire((arena.ids["C"],))),
        }[how]
        arena.load(then=HIT).turn(**{letter: wish})
    told = arena.battle.journal
    if how != "smoke":
        # A pin lapses at the end of this turn anyway, so look at the moment before.
        end = max(i for i, (_, event) in enumerate(told) if event.kind == "phase" and event.phase == "end")
        told = told[:end]
    truth = type(arena.truth)(arena.truth.map, arena.truth.catalogue, rules, None).fold(told)
    assert not is_pinned(truth.units[arena.ids["A"]])
    assert truth.units[arena.ids["a"]].get(Suppressing) is None


def test_a_unit_can_be_pinned_with_no_gunner():
    arena = arena_of(LINE)
    with referee(arena.battle) as world:
        pin(world, arena.ids["A"])
    assert is_pinned(arena.turn()["A"])
    assert not is_pinned(arena.turn()["A"])


@every_rulebook
def test_an_unseen_gunner_is_not_given_away(rules):
    arena = pinned_arena(rules, "a.......A", visibility=10, a=["auto-rifle", "optics"])
    view = arena.view("A")
    victim = view.units[arena.ids["A"]]
    assert is_pinned(victim)
    assert victim.get(PinnedBy) is None
    assert gunner_of(view, victim) is None
    (told,) = arena.events("suppressed", 1)
    assert (told.attacker, told.origin, told.weapon) == (None, None, "")
    assert path_danger(view, victim, Move(((7, 0),))) == []


@every_rulebook
def test_a_crossfire_strips_cover_and_adds_to_the_chance(rules):
    plain, arena = arena_of(FLANKED, rules, house=()), arena_of(FLANKED, rules)
    open_ground = shot(arena_of(FLANKED.replace("=", "."), rules, house=()), "a", "A")
    assert "behind-tile" in kinds(shot(plain, "a", "A"))
    assert "behind-tile" not in kinds(shot(arena, "a", "A"))
    assert shot(arena, "a", "A").chance > open_ground.chance
    assert shot(arena, "a", "A").harm.mean > 1.5 * open_ground.harm.mean
    assert shot(arena, "a", "A", arena.view("A")).chance == shot(arena, "a", "A").chance


@pytest.mark.parametrize(
    "change",
    [
        {"grid": FLANKED.replace(".......b.", "b........")},
        {"grid": FLANKED.replace(".........", ".....####", 2)},
        {"b": ["medium-sword"]},
    ],
    ids=["too close together", "no line", "no gun"],
)
def test_a_crossfire_takes_two_guns_well_apart(change):
    arena = arena_of(**{"grid": FLANKED, **change})
    assert not in_crossfire(arena.truth, arena["a"], arena["A"])


def test_a_flanker_whom_the_target_cannot_see_changes_no_odds():
    grid = "......b\n" + ".......\n" * 6 + "..a..=A"
    arena = arena_of(grid, visibility=10, b=["auto-rifle", "optics"])
    assert arena.ids["b"] not in arena.view("A").units
    assert shot(arena, "a", "A").trial.modifiers == shot(arena_of(grid, house=()), "a", "A").trial.modifiers


@every_rulebook
def test_a_narrower_crossfire_will_do_on_one_who_is_pinned(rules):
    arena = arena_of(FLANKED.replace(".......b.", "...b....."), rules)
    assert not in_crossfire(arena.truth, arena["b"], arena["A"])
    arena.turn(a=pin_of(arena, "A"))
    assert in_crossfire(arena.truth, arena["b"], arena["A"])


@every_rulebook
def test_the_marked_squares_are_those_of_a_crossfire(rules):
    arena = arena_of("...B....b. ..#....... ....##.... .......#.. a.....=A.. ......C...", rules)
    view, unit = arena.view("a"), arena["a"]
    squares = [square for square in view.terrain.squares(view.terrain.where(STANDABLE)) if not view.occupant(square)]
    marked = crossfire_squares(view, unit, squares)
    assert marked.makes and marked.suffers
    for square in squares:
        there = replace(unit, position=replace(unit.position, square=square))
        makes = any(in_crossfire(view, there, enemy) for enemy in view.enemies)
        suffers = any(in_crossfire(view, enemy, there) for enemy in view.enemies)
        assert [bool(view.terrain.has(region, square)) for region in marked] == [makes, suffers], square


@every_rulebook
def test_the_bot_api_offers_pins_and_crossfires(rules):
    arena = arena_of(LINE, rules).until("a")
    view, prompt = arena.view("a"), arena.battle.prompt
    odds = game.pin_odds(view, arena["a"], arena["A"])
    assert (odds.pinned, odds.order.action.target) == ([arena.ids["A"], arena.ids["B"]], arena.ids["A"])
    assert odds.spared > 0
    assert odds.order in game.sensible_orders(view, prompt, arena["a"])
    plain = arena_of(LINE, rules, house=())
    assert game.pin_odds(plain.view("a"), plain["a"], plain["A"]) is None
    assert game.crossfires_at(view, arena["a"], (0, 0)) == ([], [])
    between = game.crossfires_at(view, arena["a"], (8, 2))
    assert between.on and arena.ids["C"] in between.by


def test_pinning_one_arm_breaks_a_crossfire():
    arena = arena_of(FLANKED)
    arena.turn(A=pin_of(arena, "b"))
    assert not in_crossfire(arena.truth, arena["a"], arena["A"])


@every_rulebook
def test_point_blank_is_deadly(rules):
    plain, house = (shot(arena_of("a.A", rules, house=house), "a", "A") for house in ((), HOUSE))
    assert house.chance > plain.chance
    assert house.harm.mean > 1.5 * plain.harm.mean


@every_rulebook
def test_a_blow_from_behind_drops_an_unaware_guard(rules):
    guard = {"gear": ["auto-rifle", "skeinsuit"], "unaware": True, "facing": Direction.EAST}
    arena, plain = (arena_of("aA..", rules, A=guard, house=house) for house in (HOUSE, ()))
    blow = Strike(arena.ids["A"])
    assert melee_attack(arena.truth, arena["a"], arena["A"], blow).drop_chance >= Fraction(94, 100)
    assert melee_attack(plain.truth, plain["a"], plain["A"], blow).drop_chance < Fraction(1, 2)
    facing = replace(arena["A"], position=replace(arena["A"].position, facing=Direction.WEST))
    assert melee_attack(arena.truth, arena["a"], facing, blow).drop_chance < Fraction(1, 2)
    assert not arena.load(then=HIT).turn(a=blow)["A"].up


@every_rulebook
def test_no_one_shot_from_a_stock_gun_fells_a_fresh_soldier(rules):
    squads = stock_catalogue().squads.values()
    weapons = arena_of("a.A").truth.catalogue.weapons
    guns = {name for squad in squads for unit in squad.units for name in unit.gear if name in weapons}
    guns = sorted(name for name in guns if weapons[name].use == "ranged")
    assert {"ke-2000", "gauss-rifle", "sonic-devastator"} <= set(guns)
    bodies = {(unit.species, unit.stamina, unit.strength) for squad in squads for unit in squad.units}
    for species, stamina, strength in sorted(bodies):
        soldier = {"species": species, "stamina": stamina, "strength": strength}
        arena = arena_of("a.A", rules, first=None, a=guns[:1], A=soldier)
        for name in guns:
            arm = replace(arena["a"].kit.arms[0], name=name, power=weapons[name].settings)
            for burst in {False, weapons[name].bursts}:
                attack = ranged_attack(arena.truth, arena["a"], arena["A"], arm, HeldShots((), burst=burst))
                assert attack.drop_chance == 0, (name, soldier)


@every_rulebook
def test_random_play_keeps_the_invariants_and_pins(rules):
    scenario = with_house_rules(load_map("crossroads"), "fire-and-move")
    with Battle(scenario, rules, 3) as battle:
        bot = make_bot("random", 3)
        while (prompt := battle.prompt) and battle.turn < 8:
            battle.submit(bot.decide(battle.view(prompt.side), prompt))
            check_invariants(battle)
        assert any(event.kind == "suppressed" for _, event in battle.journal)
