"""The shipped gear and squads."""

from typing import get_args

import pytest

from game.content.checks.advice import unit_advice
from game.content.checks.consistency import SECTIONS, catalogue_faults
from game.content.library import stock_catalogue
from game.content.schema.catalogue import Catalogue
from game.content.vocabulary import SpeciesLook

STOCK = stock_catalogue()


def test_the_figures_from_the_books_stand():
    damage = {name: entry.column.damage for name, entry in STOCK.harmful.items()}
    assert [damage[name] for name in ("maser-penetrator", "ke-1500", "medium-sword", "td-19")] == [32, 12, 20, 40]
    assert (STOCK.weapons["auto-rifle"].column.burst, STOCK.weapons["auto-rifle"].column.extra) == (44, 12)
    assert (STOCK.armour["skeinsuit"].column.percent, STOCK.armour["skeinsuit"].wear) == (25, 50)
    rams = [STOCK.hazards[band.ram].percentile.damage for band in STOCK.numbers.driving.bands if band.ram]
    assert rams == ["2d6(1)", "2d8(3)", "2d12(5)"]


@pytest.mark.parametrize("section", SECTIONS)
def test_every_entry_is_described_and_differs_in_play_from_the_rest(section):
    entries = getattr(STOCK, section).values()
    cosmetic = {"name", "title", "description", "points", "grams", "look", "shot"}
    assert all(entry.description for entry in entries)
    assert len({entry.model_dump_json(exclude=cosmetic) for entry in entries}) == len(entries)


def test_every_species_has_its_own_figure_and_a_place_in_some_squad():
    assert sorted(species.look for species in STOCK.species.values()) == sorted(get_args(SpeciesLook))
    assert {unit.species for squad in STOCK.squads.values() for unit in squad.units} == set(STOCK.species)


@pytest.mark.parametrize("squad", STOCK.squads.values(), ids=STOCK.squads)
def test_a_stock_squad_is_six_sound_units_that_nearly_spend_the_budget(squad):
    assert [unit_advice(unit, STOCK) for unit in squad.units] == [[]] * 6
    assert 0 <= STOCK.numbers.prices.budget - STOCK.squad_points(squad) <= 15


def test_no_two_stock_units_share_a_name():
    names = [unit.name for squad in STOCK.squads.values() for unit in squad.units]
    assert len(names) == len(set(names))


def test_the_default_squads_differ_only_in_their_names():
    rangers, raiders = (
        [unit.model_dump(exclude={"name"}) for unit in STOCK.squads[name].units] for name in ("rangers", "raiders")
    )
    assert rangers == raiders


def test_the_catalogue_is_sound_after_a_trip_through_json():
    copy = Catalogue.model_validate_json(STOCK.model_dump_json())
    assert copy.model_dump() == STOCK.model_dump()
    assert catalogue_faults(copy, "record") == []


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda data: data["hazards"].pop("bare-hands"), 'numbers.melee.bare_hands: unknown hazard "bare-hands"'),
        (lambda data: data["species"].pop("sathar"), 'species: unknown species "sathar"'),
        (lambda data: data["numbers"]["structure"].pop("wall"), "numbers.structure: has no figure for wall"),
        (lambda data: data["numbers"]["shooting"]["in_melee"].pop("C"), "in_melee: has no figure for C"),
        (lambda data: data["pool"]["prices"].pop("aim"), "pool.prices: has no figure for aim"),
        (lambda data: data["column"]["table"].reverse(), "column.table: the columns must be -X, -5"),
        (lambda data: data["tools"]["optics"].update(name="medkit"), "tools.optics.name: must be the same"),
    ],
)
def test_a_records_own_catalogue_is_held_to_the_same_checks(tamper, fault):
    data = STOCK.model_dump(mode="json")
    tamper(data)
    assert fault in "\n".join(map(str, catalogue_faults(Catalogue.model_validate(data), "record")))
