"""Roles, labels, gestures and barks."""

from dataclasses import replace

import pytest

from game.content.library import stock_catalogue
from game.grid.geometry import Direction
from game.model import events
from game.model.components import Health, Position
from game.model.events import Entry, audience_of
from game.model.orders import Drive, Fire, Move, Order, Reload
from game.ui.board.animation.animator import Animator
from game.ui.board.animation.barks import bark_for, bark_table
from game.ui.board.animation_state import AnimationState, Pose
from game.ui.board.art import sheet
from game.ui.board.sprites import tokens
from game.ui.board.sprites.labels import order_icon
from game.ui.board.sprites.roles import role_of
from game.ui.system.settings import Settings
from tests.ui.board.factories import OPEN, pixels, unit, view_of

CATALOGUE = stock_catalogue()
SHOT = events.Shot(1, 2, (1, 2), (7, 4), Direction.EAST, "auto-rifle", True, None)
THROW = events.Threw(1, (1, 2), (7, 4), "frag-grenade", None)


def soldier(weapon="auto-rifle", items=(), **skills):
    plain = unit(1, (1, 1), weapon=weapon)
    sheet = replace(plain.sheet, skills=tuple(skills.items()))
    return replace(plain, sheet=sheet, kit=replace(plain.kit, items=items))


def field(**keys):
    return view_of(OPEN, unit(1, (1, 2)), unit(2, (7, 4), 1), unit(3, (2, 5)), unit(4, (9, 7)), side=0, **keys)


def played(*journal, view=None, **options):
    animator = Animator(view or field(), [Entry(audience_of(0), event) for event in journal])
    animator.update(0.01, Settings(volume=0, **options))
    return animator


@pytest.mark.parametrize(
    ("who", "role"),
    [
        (soldier(projectile=3, grenades=3), "rifleman"),
        (soldier("auto-pistol", projectile=3, grenades=4), "grenadier"),
        (soldier("grenade-launcher"), "grenadier"),
        (soldier(items=(("medkit", 1),)), "medic"),
        (soldier("heavy-laser"), "heavy"),
        (soldier("missile-launcher"), "heavy"),
        (soldier("vibroknife"), "blade"),
        (soldier("auto-pistol", projectile=2, melee=4), "blade"),
        (soldier(""), "blade"),
    ],
)
def test_a_role_comes_from_gear_and_skills(who, role):
    assert role_of(who, CATALOGUE) == role


def test_roles_differ_with_the_same_weapon_in_hand():
    squad = soldier(), soldier(grenades=2), soldier(melee=2), soldier(items=(("medkit", 1),))
    assert len({tokens.unit_token(each, CATALOGUE, 0, 29).get_buffer().raw for each in squad}) == 4


def test_an_order_has_the_icon_of_its_action_or_else_of_its_move():
    walk = Move(((1, 1),))
    orders = [Order(1, walk, action=Fire((2,))), Order(1, action=Reload()), Order(1, walk), Order(1, Drive())]
    orders += [Order(1, Move(gait="run")), Order(1, Move(prone=True))]
    icons = [order_icon(order) for order in orders]
    assert icons == ["fire", "reload", "move", "drive", "run", "prone"]
    assert set(icons) <= set(sheet("orders"))
    assert not order_icon(Order(1))


def test_names_and_order_icons_show_only_when_asked_for():
    view, declared = field(), events.Declared(Order(1, action=Reload()))
    shown = [played(declared, **options) for options in ({}, {"unit_names": True}, {"order_icons": True})]
    pictures = [pixels(animator.view, animator.stage) for animator in shown]
    assert pictures[0] == pixels(view) == pixels(view, AnimationState(order_icons=True))
    assert len(set(pictures)) == 3


def test_a_walking_figure_steps_with_each_foot():
    poses = [Pose((1.5, 2.5), 0, walked=walked) for walked in (0, 0.4, 1.3)]
    assert len({pixels(field(), AnimationState(poses={1: pose})) for pose in poses}) == 3


@pytest.mark.parametrize(
    ("event", "kind"),
    [
        (SHOT, "shoot"),
        (THROW, "throw"),
        (events.Harmed(1, 2, "", "shot", 9, 7), "flinch"),
        (events.Fell(1, 2, (1, 2), "dead"), "fall"),
    ],
)
def test_a_body_acts_out_an_event_unless_motion_is_reduced(event, kind):
    animator = played(event)
    gesture, frames = animator.stage.gestures[1], set()
    for gesture.age in (0.04, 0.15, 0.2):
        frames.add(pixels(animator.view, AnimationState(effects=[gesture])))
    assert (gesture.kind, len(frames)) == (kind, 3)
    assert not played(event, reduced_motion=True).stage.gestures


def test_a_muzzle_flash_lights_the_dark_only_round_a_shooter_in_sight():
    def effects(shot, **keys):
        return len(played(shot, view=field(**keys)).stage.effects)

    unseen = replace(SHOT, attacker=None, origin=None)
    assert effects(SHOT, weather="night") == effects(SHOT) + 1
    assert effects(unseen, weather="night") == effects(unseen)


@pytest.mark.parametrize(
    ("event", "said"),
    [
        (events.Fell(1, 2, (1, 2), "dead"), ("friend-down", 3)),
        (events.Fell(2, 1, (7, 4), "dead"), ("kill", 1)),
        (events.Fell(2, None, (7, 4), "dead"), None),
        (events.Fell(1, None, (1, 2), "escaped"), None),
        (events.Changed(1, Health(10, 45)), ("wounded", 1)),
        (events.Changed(1, Health(40, 45)), None),
        (events.Changed(1, Position((2, 2))), None),
        (THROW, ("throw", 1)),
        (replace(THROW, attacker=None, origin=None), None),
        (events.Notice("reload", 3), ("reload", 3)),
        (events.Sighted(unit(8, (9, 1), 1)), None),
    ],
)
def test_who_speaks(event, said):
    bark = bark_for(event, field())
    assert (bark and (bark.moment, bark.speaker.id)) == said


def test_the_first_enemy_seen_and_the_last_friend_lost_get_a_line():
    view = view_of(OPEN, unit(1, (1, 2)), unit(3, (8, 2)), side=0)
    assert bark_for(events.Sighted(unit(8, (9, 1), 1)), view)[:2] == ("contact", view.units[3])
    assert bark_for(events.Fell(3, None, (8, 2), "dead"), view)[:2] == ("alone", view.units[1])


def test_a_line_names_the_fallen_as_typed_and_can_be_turned_off():
    view, fall = field(), events.Fell(1, 2, (1, 2), "dead")
    view.place(replace(view.units[1], sheet=replace(view.units[1].sheet, name="{0} %s")))
    assert "{0} %s" in played(fall, view=view).barks.line
    assert not played(fall, unit_lines=False).barks.line


def test_a_side_says_each_thing_once_a_turn():
    animator = played(THROW)
    assert animator.barks.line in bark_table()["lines"]["usual"]["throw"]
    animator.update(5, Settings(volume=0))
    animator.journal.append(animator.journal[0])
    animator.update(0.01, Settings(volume=0))
    assert animator.position == 2 and not animator.barks.line
