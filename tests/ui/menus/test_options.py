from game.content.rulebooks import RULEBOOK_NAMES
from game.ui.menus.help.reference import ReferenceScene
from game.ui.menus.options import OptionsScene
from game.ui.system.settings import Settings, load_settings


def test_options_set_by_keyboard_are_there_at_the_next_start(menu):
    menu.tab_to("Options")
    menu.press("return", "left", "down", "right", "down", "right", "down", "down", "return")
    saved, _ = load_settings()
    assert saved == Settings(
        offered=RULEBOOK_NAMES,
        volume=65,
        interface_scale=110,
        animation_speed=1.5,
        reduced_motion=True,
        menu_demo=False,
    )


def test_a_larger_interface_scale_gives_larger_text(menu):
    menu.resize((1920, 1080))
    menu.click("Options")
    before = menu.texts()[0].rect.height
    menu.click("Interface scale: more", "Interface scale: more")
    assert menu.texts()[0].rect.height > before


def test_the_full_screen_key_works_on_any_screen_and_is_remembered(menu):
    menu.act("full-screen")
    assert load_settings()[0].full_screen
    menu.act("full-screen")
    assert not load_settings()[0].full_screen


def test_a_rebound_key_replaces_the_usual_one(menu):
    menu.click("Options", "Rules reference", "Change key")
    menu.press("ctrl+h", "f1")
    assert isinstance(menu.scene, OptionsScene) and menu.shows("Ctrl+H")
    menu.press("ctrl+h")
    assert isinstance(menu.scene, ReferenceScene) and load_settings()[0].keys == {"window.help": "ctrl+h"}


def test_taking_a_key_from_another_action_says_what_that_one_has_now(menu):
    menu.click("Options", "Change key")
    menu.press("f11")
    assert not menu.app.settings.full_screen and "Alt+Enter" in menu.toasts()[0]


def test_a_key_that_works_the_menus_cannot_be_taken_from_them(menu):
    menu.click("Options", "Change key")
    menu.press("return")
    assert not menu.app.settings.keys and "menus need Enter" in menu.toasts()[0]


def test_escape_keeps_the_old_key(menu):
    menu.click("Options", "Change key")
    menu.press("escape")
    assert isinstance(menu.scene, OptionsScene) and not menu.app.settings.keys


def test_resetting_keeps_the_lessons_learnt(menu):
    menu.app.change_settings(volume=5, lessons=("moving",))
    menu.click("Options", "Reset all", "Reset")
    assert load_settings()[0] == Settings(offered=RULEBOOK_NAMES, lessons=("moving",))


def test_the_options_are_tidy_with_every_group_of_keys(menu):
    menu.click("Options")
    menu.assert_tidy_everywhere()
    menu.resize((1024, 600))
    first = menu.scene.group
    menu.click("Screen")
    while menu.scene.group != first:
        menu.assert_tidy()
        menu.click("Screen")


def test_each_volume_and_each_label_on_the_board_has_its_own_option(menu):
    menu.click("Options", "Sound")
    menu.assert_tidy()
    menu.tab_to("music_volume")
    menu.press("left", "down", "right")
    menu.click("Board", "unit_names", "unit_lines")
    menu.assert_tidy()
    changed = {"music_volume": 70, "ambience_volume": 80, "unit_names": True, "unit_lines": False}
    assert load_settings()[0] == Settings(offered=RULEBOOK_NAMES, menu_demo=False, **changed)
