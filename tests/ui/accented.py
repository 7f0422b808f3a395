"""A test language: every sentence of the template, accented and a third longer. Plain letters were never marked."""

import re
from functools import cache
from string import ascii_letters

from game.content.translations.extraction import template
from game.language.text import NAME, PLACE, Language
from tests.ui.buttons import noting_buttons, twin_labels

_ACCENTS = str.maketrans(ascii_letters, "áƀçðéƒĝĥíĵķĺɱñóƥʠŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓƤǪŔŠŢÚṼŴẊÝŽ")
_WORD = re.compile(r"[A-Za-z]{2,}")
# What reads the same in every language: the game's name, and the caps of keys.
_UNIVERSAL = re.compile(r"ENFILADE|Enfilade|\b(Ctrl|Alt|Shift|Cmd|Option|Enter|Esc|Tab|Space|Home|End|Del|Ins)\b")


def accented(sentence, longer=True):
    parts = PLACE.split(sentence)
    parts[::2] = [_stretched(part) if longer else part.translate(_ACCENTS) for part in parts[::2]]
    parts[1::2] = [f"{{{place}}}" for place in parts[1::2]]
    return "".join(parts)


def _stretched(words):
    return _WORD.sub(lambda word: word[0] + "e" * round(len(word[0]) / 3), words).translate(_ACCENTS)


@cache
def accented_language():
    sentences, plurals = {}, {}
    for message in template():
        if message.pluralizable:
            one, many = map(accented, message.id)
            plurals[message.id[0]] = (many, one, *[many] * 198)
        elif message.id:
            key = (message.context, message.id) if message.context else message.id
            sentences[key] = accented(message.id, longer=message.context != NAME)
    return Language("xx", sentences, plurals)


def untranslated(driver, own=()):
    """The lines, tooltips and toasts with plain words in them. `own` is the player's text, and paths."""
    tips = [control.tip for control in driver.scene.controls.drawn.values() if isinstance(control.tip, str)]
    return plain_lines([*driver.words(), *tips, *driver.toasts()], own)


def plain_lines(lines, own=()):
    found = []
    for line in dict.fromkeys(lines):
        rest = line
        for text in own:
            rest = "" if line.rstrip("…") in text else rest.replace(text, "").replace(text.upper(), "")
        # Babel joins lists in English for a language that it does not know.
        if set(_WORD.findall(_UNIVERSAL.sub("", rest))) - {"and", "or"}:
            found.append(line)
    return found


def assert_translated(driver, own=()):
    """Nothing on the screen is unmarked, clipped, shortened, drawn over other text, or on two buttons."""
    faults = [f"unmarked: {line!r}" for line in untranslated(driver, own)]
    with noting_buttons(driver) as buttons:
        faults += driver.layout_faults()
    faults += [f"on two buttons: {label!r}" for label in twin_labels(buttons)]
    assert not faults, f"{type(driver.scene).__name__}:\n" + "\n".join(faults)
