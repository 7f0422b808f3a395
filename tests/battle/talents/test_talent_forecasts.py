"""A talent bears on the previews of the orders after it, is saved, and leaks nothing."""

import pytest

from game import Battle, UseTalent, load_map, make_bot
from game.content.library import stock_catalogue
from game.model.events import audience_of
from game.model.orders import Fire
from game.tactics.forecast import forecast
from game.tactics.preview.attacks import AttackPreview
from game.tactics.preview.incoming import IncomingFire
from game.tactics.preview.turn_odds import TurnOdds
from game.tactics.talents.marks import known_marks
from tests.arena import MISS, RULES, Arena
from tests.battle.talents.test_talent_effects import having

FOE = 1001
FACTIONS = "cinder-pack", "meridian-assay", "the-coil"


def previews(arena, **wishes):
    view, orders = arena.until("a").view("a"), [arena.order(*wish) for wish in wishes.items()]
    return view, orders, lambda order: AttackPreview(view, orders, order)


def incoming(arena, **wishes):
    view, orders, preview = previews(arena, **wishes)
    return IncomingFire(view, [], orders, forecast(view, orders), preview).by_target


@pytest.mark.parametrize(
    ("kind", "use"),
    [
        ("", UseTalent("paint-target", enemy=FOE)),
        ("", UseTalent("stagger-shot", enemy=FOE)),
        ("", UseTalent("snare-line", enemy=FOE)),
        ("", UseTalent("shred-cover", (4, 1))),
        ("shield-bearer", UseTalent("heads-down", (5, 1))),
    ],
    ids=lambda value: getattr(value, "talent", value),
)
def test_a_later_shot_is_previewed_as_the_talent_leaves_things(kind, use):
    arena = Arena("a....... b...=A..", a=having(use.talent), A={"kind": kind, "stamina": 100})
    _, (shot,), alone = previews(arena, b=Fire((FOE,)))
    _, _, after = previews(arena, a=use, b=Fire((FOE,)))
    expected = after(shot).attacks[0].harm.hundredths
    arena.load(then=MISS).battle.submit([arena.order("a", use), shot])
    assert [event.expected for event in arena.events("shot")][:1] == [expected]
    assert expected != alone(shot).attacks[0].harm.hundredths


def test_a_talent_that_will_fell_the_target_forestalls_a_later_shot():
    arena = Arena("a.....A b.....B", a=having("stagger-shot"), A={"stamina": 1, "gear": []})
    view, (_, shot), preview = previews(arena, a=UseTalent("stagger-shot", enemy=FOE), b=Fire((FOE,)))
    assert TurnOdds(view, [], preview).of(shot, FOE).forestalled == 1


def test_a_drafted_pin_takes_a_wind_up_out_of_the_incoming_harm():
    arena = Arena("a.........A", a=having("heads-down"), A=having(kind="spotter"))
    arena.turn(A=UseTalent("call-mortar", (0, 0)))
    assert incoming(arena, a=())[1].mean > 0
    assert not incoming(arena, a=UseTalent("heads-down", (10, 0)))


def test_an_enemys_declared_talent_is_incoming_and_a_shove_takes_away_its_shots():
    arena = Arena("a.....A", A=having("stagger-shot")).give("A", UseTalent("stagger-shot", enemy=1))
    assert incoming(arena, a=())[1].mean > 0
    arena = Arena("a.....A.", a=having("stagger-shot"), A=having(stamina=100)).give("A", Fire((1,)))
    shove = UseTalent("stagger-shot", enemy=FOE)
    assert incoming(arena, a=())[1].mean > 0 and incoming(arena, a=shove)[1].mean == 0
    assert not arena.give("a", shove).events("shot")


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("use", [UseTalent("riot-shield"), UseTalent("call-mortar", (14, 0)), UseTalent("sensor-ping")])
def test_a_talent_used_out_of_sight_tells_nothing(rules, use):
    def told(**wishes):
        arena = Arena("a..#.....A......", rules, A=having(use.talent)).turn(**wishes)
        return [event for audience, event in arena.battle.journal if audience & audience_of(0)]

    assert told(A=use) == told()


@pytest.mark.parametrize(("rules", "faction"), [*zip(RULES, FACTIONS, strict=True)])
def test_a_battle_with_marks_goes_on_alike_from_its_save(rules, faction, tmp_path):
    squads = tuple(stock_catalogue().squads[name] for name in (faction, "wardens"))
    bot, scenario = make_bot("random", 2), load_map("crossroads").model_copy(update={"squads": squads})
    with Battle(scenario, rules, 2) as battle:
        while not known_marks(battle.view(None)):
            battle.submit(bot.decide(battle.view(battle.prompt.side), battle.prompt))
        saved = Arena("a.A", rules)
        saved.battle = battle
        with saved.reload(tmp_path).battle as loaded:
            last = battle.turn + 1
            while (prompt := battle.prompt) and battle.turn <= last:
                orders = bot.decide(battle.view(prompt.side), prompt)
                battle.submit(orders)
                loaded.submit(orders)
            assert loaded.journal == battle.journal
