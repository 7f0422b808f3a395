import random

import pygame
import pytest

from game.ui.input.keymap import Keymap, chord_label, chord_of, key_groups

ACTIONS = [(name, action) for name, group in key_groups().items() for action in group.actions]


def clashes(keymap):
    return [(*action, key) for action in ACTIONS for key in keymap.keys(*action) if keymap.conflicts(*action, key)]


def test_no_usual_key_does_two_things_on_one_screen():
    assert clashes(Keymap({})) == []


def test_every_usual_key_is_spelt_as_a_press_of_it_is(driver):
    for action in ACTIONS:
        for chord in Keymap({}).keys(*action):
            event = driver.key_event(pygame.KEYDOWN, chord)
            assert chord_of(event.key, event.mod) == chord


def test_taking_another_actions_key_swaps_the_two():
    keymap = Keymap({"window.full-screen": "f11"})
    swapped = Keymap(keymap.rebound("window", "help", "f11"))
    assert (swapped.keys("window", "help"), swapped.keys("window", "full-screen")) == (("f11",), ("f1",))


def test_no_run_of_rebindings_gives_a_key_twice():
    chance, keymap = random.Random(3), Keymap({})
    keys = sorted({key for action in ACTIONS for key in keymap.keys(*action)})
    for _ in range(200):
        keymap = Keymap(keymap.rebound(*chance.choice(ACTIONS), chance.choice(keys)))
    assert clashes(keymap) == []


@pytest.mark.parametrize(("chord", "words"), [("ctrl+z", "Ctrl+Z"), ("alt+return", "Alt+Enter"), ("[+]", "Num +")])
def test_keys_are_shown_as_keyboards_label_them(chord, words):
    assert chord_label(chord) == words
