import pytest

from game.content.errors import ContentError
from game.content.library import load_library, stock_catalogue
from game.content.rulebooks import RULEBOOK_NAMES
from game.content.schema.catalogue import Trooper
from game.tactics.preview.calculator import OddsQuery, odds
from tests.content.mods.helpers import written

STOCK = stock_catalogue()
RIFLEMAN = Trooper(name="", skills={"projectile": 3}, gear=("auto-rifle", "skeinsuit"))


def price(**changes):
    return STOCK.unit_points(RIFLEMAN.model_copy(update=changes))


def test_the_typical_unit_costs_the_same_under_every_rulebook():
    assert set(STOCK.fighting_points(RIFLEMAN).values()) == {STOCK.numbers.prices.fighting.typical} == {price()}


def test_aim_costs_more_on_a_unit_that_lasts_longer():
    assert price(dexterity=100, stamina=100) - price(stamina=100) > price(dexterity=100) - price() > 15


def test_the_third_pool_action_is_paid_for():
    assert price(reaction=70) - price(reaction=69) >= 10


def test_scores_that_a_fight_seldom_needs_refund_nothing():
    assert price(intuition=1, willpower=1, luck=1, reaction=1) == price()


@pytest.mark.parametrize("ability", ["stamina", "dexterity", "reaction", "intuition"])
def test_a_higher_score_is_never_cheaper(ability):
    prices = [price(**{ability: score}) for score in range(1, 101, 9)]
    assert prices == sorted(prices) and prices[0] < prices[-1]


@pytest.mark.parametrize("name", STOCK.gear)
def test_no_unit_costs_less_than_its_species_and_gear(name):
    assert price(gear=(name,), stamina=1, dexterity=1) >= STOCK.species["human"].points + STOCK.gear[name].points


@pytest.mark.parametrize("rules", RULEBOOK_NAMES)
def test_the_estimate_of_damage_follows_the_exact_odds(rules):
    book, ratios = STOCK.under(rules), []
    for dexterity, level in [(40, 1), (45, 3), (70, 2), (100, 6)]:
        exact = odds(STOCK, OddsQuery("auto-rifle", rules=rules, skill=level, dexterity=dexterity, range=50)).damage
        mean = sum(points * chance for points, chance in exact.items())
        ratios.append(mean / book.accuracy(dexterity, 0, level, [("medium", 1)]))
    assert ratios == pytest.approx([ratios[0]] * 4, rel=0.05)


@pytest.mark.parametrize(
    ("count", "unit"),
    [
        (9, {"strength": 20, "dexterity": 100, "reaction": 70, "skills": {"beam": 3}, "gear": ("ke-1000",)}),
        (13, {"species": "osakar", "strength": 20, "dexterity": 85, "skills": {"beam": 2}, "gear": ("bolt-gun",)}),
    ],
)
def test_a_crowd_of_frail_sharpshooters_is_far_over_the_budget(count, unit):
    assert count * price(intuition=5, willpower=5, luck=5, **unit) > 1.4 * STOCK.numbers.prices.budget


def test_three_champions_are_far_over_the_budget():
    scores = {"strength": 80, "stamina": 90, "dexterity": 90, "reaction": 70}
    assert 3 * price(**scores, skills={"beam": 6}, gear=("ke-2000", "skeinsuit")) > 1.3 * STOCK.numbers.prices.budget


def test_a_mod_that_strengthens_a_weapon_raises_its_price_and_a_misnamed_threat_is_refused(tmp_path):
    better = written(tmp_path / "a", {"a.toml": 'kind = "gear"\n[weapons.gauss-rifle]\nrate = 3'})
    sniper = RIFLEMAN.model_copy(update={"gear": ("gauss-rifle",)})
    assert load_library([better]).catalogue.unit_points(sniper) > STOCK.unit_points(sniper) + 10
    broken = written(tmp_path / "b", {"a.toml": 'kind = "rules"\n[numbers.prices.fighting]\nthreats = ["auto-rifel"]'})
    with pytest.raises(ContentError, match="auto-rifle"):
        load_library([broken])
