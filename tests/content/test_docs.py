"""The manual's examples work, and its tables agree with the data."""

import re
import tomllib

from game.content.io.validation import is_model
from game.content.library import load_library, stock_catalogue
from game.content.maps import load_map
from game.content.reference.page import PAGE
from game.content.schema import gear
from game.content.schema.catalogue import MAP_ONLY_KEYS, Squad, Trooper
from game.content.translations.catalogues import read_catalogue
from tests.content.mods.helpers import written

STOCK = stock_catalogue()


def text_of(name):
    return (PAGE.parents[1] / "authors" / name).read_text(encoding="utf-8")


def examples(name):
    """Each block that stands under its file's name."""
    return dict(re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", text_of(name), re.MULTILINE | re.DOTALL))


def undocumented(name, models):
    return {key for model in models for key in model.model_fields if f"`{key}`" not in text_of(name)}


def test_the_modding_examples_do_what_the_page_says(tmp_path):
    library = load_library([written(tmp_path, examples("modding.md")) / "my-mod"])
    catalogue = library.catalogue
    rifle = catalogue.weapons["marksman-rifle"]
    assert (rifle.title, rifle.skill, rifle.group, rifle.column.damage) == ("Marksman rifle", "projectile", "E", 56)
    assert (catalogue.weapons["auto-pistol"].rate, catalogue.column.prices["hard-cover"]) == (2, -3)
    assert (catalogue.armour["riot-vest"].stops, catalogue.armour["skeinsuit"].points) == (("bullet", "blow"), 8)
    yard = load_map("yard", library)
    assert (yard.field.title, len(yard.field.rows), len(yard.squads)) == ("Yard", 5, 2)
    assert yard.catalogue.weapons["auto-pistol"].rate == 2
    assert catalogue.talents["flash-bang"].charges == 2
    [german] = map(read_catalogue, library.translations)
    assert german.sentences == {rifle.title: "Scharfschützengewehr", ("name", "Porter"): "Pförtner"}


def test_the_squad_example_loads_from_the_data_folder(data_folder):
    written(data_folder / "squads", examples("squads.md"))
    squad = load_library().catalogue.squads["night-watch"]
    assert (squad.title, squad.units[0].gear.count("frag-grenade")) == ("Night Watch", 3)


def test_the_example_prices_are_the_real_ones():
    table = text_of("squads.md").partition("| The typical rifleman")[2].partition("\n\n")[0].splitlines()[2:]
    assert table
    for change, *points in (row.strip("| ").split(" | ") for row in table):
        keys = tomllib.loads(f"unit = {{{change.strip('`')}}}")["unit"] if "=" in change else {}
        unit = Trooper(name="", **{"skills": {"projectile": 3}, "gear": ("auto-rifle", "skeinsuit")} | keys)
        assert [*map(round, STOCK.fighting_points(unit).values()), STOCK.unit_points(unit)] == list(map(int, points))


def test_every_trait_is_documented():
    assert undocumented("modding.md", filter(is_model, vars(gear).values())) == set()
    assert undocumented("squads.md", [Squad, Trooper]) <= set(MAP_ONLY_KEYS)
