"""Controls go by ids, so translating a label changes nothing."""

import ast
from pathlib import Path

import pytest

import game.ui
from game.ui.dialog import Dialog, DialogButton
from game.ui.main_menu import SCREENS
from game.ui.menus.in_battle import pause
from game.ui.widgets.canvas import Canvas

WIDGETS = {"scroll_view", "list_box", "text_view", "text_field", "choice", "stepper", "slider", "toggle"}


def translate(monkeypatch):
    """Into a language with one word, so that labels cannot even tell two buttons apart."""
    button = Canvas.button
    monkeypatch.setattr(Canvas, "button", lambda self, rect, _, *rest, **more: button(self, rect, "Ja", *rest, **more))


@pytest.mark.parametrize("screen", ["skirmish", "tutorial", "campaign", *SCREENS])
def test_a_translated_screen_has_the_same_ids_and_focus(driver, monkeypatch, screen):
    def visit():
        driver.app.home()
        driver.step()
        driver.click(screen)
        return type(driver.scene), driver.scene.controls.focus, list(driver.scene.controls.drawn)

    english = visit()
    translate(monkeypatch)
    assert visit() == english
    assert "Ja" in driver.labels()


def test_the_pause_menu_goes_by_ids_even_where_labels_are_alike(driver, monkeypatch):
    translate(monkeypatch)
    monkeypatch.setattr(pause, "tr", lambda *_: "Ja")
    driver.app.home()
    driver.open(pause.PauseScene(driver.app))
    assert list(driver.scene.controls.drawn)[-5:] == ["primary", "rules", "options", "home", "quit"]


def test_enter_gives_the_primary_answer_whatever_it_is_called(driver):
    given = []
    answers = [DialogButton("Ja", lambda: given.append(0)), DialogButton("Ja", lambda: given.append(1), "primary")]
    driver.app.home()
    driver.open(Dialog(driver.app, "Title", "Words", answers))
    driver.press("return")
    assert given == [1]


def is_wording(node):
    match node:
        case ast.Constant(value=str(text)) | ast.JoinedStr(values=[ast.Constant(value=text), *_]):
            return text[:2].istitle() and text[1:2].islower()
        case ast.Name(id="label" | "title") | ast.Attribute(attr="label" | "title"):
            return True
        case ast.Call(func=ast.Name(id="tr" | "trn")):
            return True
        case ast.IfExp(body=one, orelse=other):
            return is_wording(one) or is_wording(other)
    return False


def read_by_logic(node):
    match node:
        case ast.Call(func=ast.Name(id=widget), args=[_, _, name, *_]) if widget in WIDGETS:
            return [name]
        case ast.Call(func=ast.Attribute(attr="button" | "region"), keywords=keywords):
            return [keyword.value for keyword in keywords if keyword.arg == "name"]
        case ast.Assign(targets=[ast.Attribute(attr="focus"), *_], value=value):
            return [value]
        case ast.Subscript(value=ast.Attribute(attr="drawn" | "memory") | ast.Name(id="memory"), slice=key):
            return [key]
        case ast.Compare(left=left, ops=[ast.Eq() | ast.NotEq()], comparators=[right]):
            # Two texts may be compared, so as not to write the same words twice.
            return [side for side in (left, right) if isinstance(side, ast.Constant | ast.Call)]
    return []


def test_no_wording_is_used_as_an_id():
    found = [
        f"{path.name}:{node.lineno}: {ast.unparse(used)}"
        for path in Path(game.ui.__file__).parent.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        for used in read_by_logic(node)
        if is_wording(used)
    ]
    assert found == []
