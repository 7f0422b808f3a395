from game.content.library import stock_catalogue
from game.content.reference import figures, tables, traits
from game.content.reference.page import PAGE, page

STOCK = stock_catalogue()


def test_the_reference_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page(STOCK), "run: python -m game.content.reference.page"


def test_a_players_reference_has_every_entry_and_only_the_chosen_rulebook():
    listed = tables(STOCK, "pool")
    entries = [*STOCK.gear.values(), *STOCK.species.values(), *STOCK.vehicles.values(), *STOCK.squads.values()]
    assert {entry.title for entry in entries} <= {row[0] for table in listed for row in table.rows}
    assert {heading for table in listed for heading in table.headings} & {"Column", "Percentile", "Pool"} == {"Pool"}


def test_an_entry_is_summed_up_in_its_rulebooks_terms():
    assert figures(STOCK.weapons["auto-rifle"], "column") == "20; burst 44, +12 a target"
    assert figures(STOCK.weapons["ke-1500"], "column") == "12 a SEU"
    assert figures(STOCK.armour["nanofibre-mesh-jacket"], "pool") == "3d"
    assert figures(STOCK.explosives["smoke-grenade"], "percentile") == ""
    assert traits(STOCK.species["ifshnit"]) == "small, no group D/E weapons"
