import re

import pytest

from game.content.io.paths import ASSETS
from game.content.library import stock_catalogue
from tests.content.mods.helpers import modded, refusal

TABLE = (ASSETS / "rules" / "resolution-table.csv").read_text().replace("/0,10,21,34,52", "/0,11,22,35,53")
ARMOUR = 'name,like,stops,column.percent,sealed\nRiot vest,skeinsuit,"bullet, blow",50,TRUE\n'


def cells(text):
    return [line.split(",") for line in text.splitlines()]


def joined(rows):
    return "\n".join(",".join(row) for row in rows)


def as_spans(text):
    heading, *rows = cells(text)
    spans = (
        [name, *(f"{int(a) + 1:02}-{int(b):02}" for a, b in zip([0, *tops], tops, strict=False))]
        for name, *tops in rows
    )
    return joined([heading, *spans])


SAVED = {
    "plain": lambda text: text,
    "semicolons": lambda text: text.replace(",", ";"),
    "tabs in UTF-16": lambda text: text.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "title rows": lambda text: "House table, by me; v2\n,,,\n" + text,
    "a separator line": lambda text: "sep=;\n" + text.replace(",", ";"),
    "blank rows": lambda text: text.replace("\n", "\n,,,,\n\n"),
    "margins": lambda text: joined(["", *row, "", ""] for row in cells(text)),
    "padded capitals": lambda text: text.upper().replace(",", " , "),
}
TABLE_SAVED = SAVED | {
    "signs dropped": lambda text: re.sub(r"\+(\d)", r"\1", text),
    "X taken for a formula": lambda text: re.sub("[+-]X", "#NAME?", text),
    "decimal commas": lambda text: re.sub(r"(;\d+)", r"\1,00", text.replace(",", ";")),
    "upside down": lambda text: joined([cells(text)[0], *cells(text)[:0:-1]]),
    "colours reordered": lambda text: joined(row[::-1] for row in cells(text)),
    "across the top": lambda text: joined(zip(*cells(text), strict=True)),
    "spans": as_spans,
    "a note below": lambda text: text + "\nTyped in from the book\n",
}


@pytest.mark.parametrize("save", TABLE_SAVED.values(), ids=TABLE_SAVED)
def test_the_resolution_table_is_the_same_however_it_was_saved(tmp_path, save):
    expected = [(column.name, column.highest) for column in stock_catalogue().column.table]
    expected[7] = ("/0", (11, 22, 35, 53))
    table = modded(tmp_path, {"mine.csv": save(TABLE)}).column.table
    assert [(column.name, column.highest) for column in table] == expected


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_a_gear_table_is_the_same_however_it_was_saved(tmp_path, save):
    vest = modded(tmp_path, {"armour.csv": save(ARMOUR)}).armour["riot-vest"]
    assert (vest.stops, vest.column.percent, vest.sealed, vest.wear) == (("bullet", "blow"), 50, True, 50)


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("/0,11", "/0,40", "row 9 (column /0): the highest rolls must rise from Cobalt to Yellow, but are 40, 22"),
        (
            "/0,11",
            "/0,11-Jan",
            'row 9 (column /0): Cobalt must be a roll from 0 to 100, or a span such as 15-26, not "11-Jan"',
        ),
        ("/0,11,22,35,53", "/0,11,22,35", "row 9 (column /0): Yellow must be a roll"),
        ("/0,11,22,35,53", "/0,11,22,35,53,60", "row 9 (column /0): there are more cells than headings"),
        ("/0,11,22,35,53\n", "", "needs the 19 columns from -X to +X, and has 18"),
        ("/0,", "0,", 'row 9: "0" is repeated or is no column, and there is none for /0'),
        ("green", "blue", "row 1: needs exactly one heading each for blue, green"),
    ],
)
def test_a_wrong_resolution_table_names_its_row_and_cause(tmp_path, old, new, fault):
    assert refusal(tmp_path, {"t.csv": TABLE.replace(old, new)})[0].startswith(f"t.csv: {fault}")


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("stuff.csv", "name,points\nknife,3", "it is not clear what the rows are"),
        ("weapons.csv", "knife,3", "no row of headings"),
        ("weapons.csv", "name;grams\n\nknife;1.000", 'row 3, weapons.knife.grams: must be a whole number, not "1.000"'),
        ("weapons.csv", "name;grams\nknife;1,5", 'row 2, weapons.knife.grams: must be a whole number, not "1,5"'),
        ("weapons.csv", "name,grams\nknife,1,000", 'row 2: "000" has no heading'),
        ("weapons.csv", "name,grams,Grams\nknife,1,2", 'row 1: two columns are headed "grams"'),
        ("weapons.csv", "name,grams\nknife,1\nknife,2", 'row 3: "knife" has a row already'),
        ("weapons.csv", "name,grams\n,1", "row 2: this row has no name"),
        ("weapons.csv", "name,heavy\nknife,maybe", 'row 2, weapons.knife.heavy: must be true or false, not "maybe"'),
        ("weapons.csv", "name,grams\n" + "a,1\n" * 10_001, "row 10001: cannot be read: a table may have 10000 rows"),
    ],
    ids=lambda value: value[:20],
)
def test_an_ambiguous_table_is_refused_with_the_cause(tmp_path, name, text, fault):
    assert refusal(tmp_path, {name: text})[0].startswith(f"{name}: {fault}")


@pytest.mark.parametrize("cell", ["1200", "+1200", "1200,00", "1\u00a0200", "1.2E+03", "1,20E+03"])
def test_a_number_may_be_in_any_unambiguous_format_beside_a_column_of_notes(tmp_path, cell):
    catalogue = modded(tmp_path, {"weapons.csv": f"name;grams;Notes\nknife;{cell};too light before"})
    assert catalogue.weapons["knife"].grams == 1200


def test_the_heading_over_the_names_may_say_what_the_rows_are(tmp_path):
    car = modded(tmp_path, {"Book1.csv": "Vehicle,Top speed,Size\nGround car,33,1"}).vehicles["ground-car"]
    assert (car.top_speed, car.size) == (33, 1)


def test_squads_may_be_a_row_for_each_unit(tmp_path):
    text = "Squad;Name;Gear;Skills beam;Vehicles\nOwls;Zoë;ke-1000, 2 x knife;3;ground-car\n;Moth\nBats;Fox"
    squads = modded(tmp_path, {"Book1.csv": text.encode("utf-8-sig")}).squads
    zoe, moth = squads["owls"].units
    assert (zoe.name, zoe.gear, zoe.skills, moth.name) == ("Zoë", ("ke-1000", "knife", "knife"), {"beam": 3}, "Moth")
    assert (squads["owls"].vehicles, squads["bats"].title, len(squads["bats"].units)) == (("ground-car",), "Bats", 1)
