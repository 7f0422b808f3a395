from game.content.library import stock_catalogue
from game.ui.input.keymap import Keymap
from game.ui.main_menu import MainMenu
from game.ui.menus.help.reference_topics import Article, topics


def test_the_help_key_opens_and_closes_the_rules(menu):
    menu.act("help")
    assert menu.shows("A battle in brief")
    menu.act("help")
    assert isinstance(menu.scene, MainMenu)


def test_every_topic_is_tidy_in_the_smallest_window(menu):
    menu.click("Rules")
    menu.assert_tidy_everywhere()
    menu.resize((1024, 600))
    for topic in menu.scene.topics:
        assert menu.words().count(topic.title) >= 2
        menu.assert_tidy()
        menu.press("down")


def test_a_search_finds_a_weapons_row_with_the_chosen_rulebooks_figures(menu):
    rifle = stock_catalogue().weapons["gauss-rifle"]
    menu.click("Rules")
    menu.fill("Search", "GAUSS RIFLE")
    menu.click("Rulebook: more")
    assert menu.shows(rifle.title) and menu.shows(rifle.percentile.damage) and not menu.shows("Auto-pistol")


def test_the_text_follows_the_numbers_in_force():
    stock = stock_catalogue()
    modded = stock.model_copy(update={"numbers": stock.numbers.model_copy(update={"zone_points": 77})})
    assert any("77 points win" in line for line in topics(modded, "column", Keymap({}))[0].lines)


def test_every_figure_that_a_page_names_is_filled_in():
    pages = topics(stock_catalogue(), "column", Keymap({}))
    lines = [line for page in pages if isinstance(page, Article) for line in page.lines]
    assert any("Blue 3/4 of it, Green 2/4 and Yellow 1/4" in line for line in lines)
    assert not [line for line in lines if "{" in line]
