"""Unit and vehicle cards: the health, gear and attributes that a side can see."""

from functools import partial
from typing import get_args

from game.content.reference import figures, traits
from game.content.vocabulary import Ability
from game.model.components import CarriedWeapon
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.view import View
from game.tactics.combat.explosives import throw_range
from game.tactics.combat.weapons import range_group
from game.tactics.goals import loot_of
from game.tactics.movement.driving import speed_limits, vehicle_type
from game.tactics.status import species_of, states_of
from game.tactics.talents.readiness import specialist_of
from game.tactics.withdrawal import burden_of
from game.ui import theme
from game.ui.battle_log import side_name
from game.ui.board.sprites.figures import health_share, state_icon
from game.ui.board.sprites.tokens import portrait
from game.ui.dialog import dialog_frame
from game.ui.menus.squads.gear_stats import range_text
from game.ui.play.preview.readout import Block, Note, Readout, Stat, Subhead, draw_readout, readout_height
from game.ui.play.preview.talents import talent_card_blocks
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import columns, cut_bottom
from game.words.names import state_name
from game.words.rulebooks import health_name
from game.words.text import tr

STATE_TIPS = {
    "stunned": "It cannot move, attack or defend itself.",
    "asleep": "It sees and does nothing until it wakes or is given first aid.",
    "poisoned": "It takes damage each turn. First aid stops that.",
    "entangled": "It cannot act, and attackers have the advantage.",
    "burning": "It takes damage each turn. First aid puts the fire out.",
    "groggy": "Its attacks are at a disadvantage.",
    "surprised": "It can only move and take cover this turn.",
    "unaware": "It may notice what is in its arc, close or loud. Attackers have the advantage.",
    "suspicious": "It is coming to look, with a wider arc and better odds. Another glimpse makes it alert.",
    "alert": "It will raise the alarm, unless it is dropped, stunned or held first.",
    "enraged": "It fights better in melee.",
    "shielded": "A piece of music softens the harm that it takes.",
    "captive": "It takes no orders until a friend stands beside it, and nobody attacks it.",
    "braced": "Its heavy weapon is steady until it moves.",
    "prone": "It has soft cover from afar, but cannot lean, and only crawls.",
    "encumbered": "Its load is too heavy: it attacks worse, and is easier to hit.",
    "pinned": "It shoots badly, and draws a burst if it moves. Hit the gunner or break its line to free it.",
    "held": "It is defenceless, and can only try to break free.",
    "swimming": "It goes one square a turn, and can do nothing else.",
    "bleeding": "It loses health until it is given first aid.",
}
_ABILITY_TIPS = {
    "strength": "Melee, throwing and load.",
    "stamina": "Health, and resisting gas.",
    "dexterity": "Every attack and skill.",
    "reaction": "Initiative, and leaping clear.",
    "intuition": "Noticing ambushes, intruders and mines.",
    "willpower": "Keeping up a performance under attack.",
    "luck": "Living through a hit from an anti-vehicle gun.",
}


def ammunition(view: View, arm: CarriedWeapon) -> str:
    """Such as `14/20`; empty for a weapon that needs none."""
    clip = view.catalogue.weapons[arm.name].clip
    return f"{arm.loaded}/{clip}" if clip else ""


def _gear_tip(view: View, name: str) -> str:
    entry = view.catalogue.gear[name]
    facts = "; ".join(filter(None, (figures(entry, view.rules), traits(entry))))
    return "\n".join(filter(None, (entry.description, facts)))


def _weapon_line(view: View, arm: CarriedWeapon) -> Stat:
    weapon = view.catalogue.weapons[arm.name]
    label = f"{weapon.title}, power {arm.power}" if weapon.settings > 1 else weapon.title
    stock = f"{ammunition(view, arm)} +{arm.clips}" if weapon.clip else ""
    tip = ("Loaded, of a full clip, and spare clips.\n" if stock else "") + _gear_tip(view, arm.name)
    return Stat(label, stock, tip, theme.BAD if weapon.clip and not arm.loaded else theme.TEXT)


def _weapon_lines(view: View, arm: CarriedWeapon, unit: Unit | None = None) -> list[Block]:
    weapon = view.catalogue.weapons[arm.name]
    damage, effect = figures(weapon, view.rules), weapon.effect
    facts = [f"Damage {damage}"] if damage else [f"Leaves it {effect.condition}"] if effect else []
    group = range_group(view, unit, weapon) if unit else weapon.group
    facts.append("Melee" if weapon.use == "melee" else f"Range {range_text(view.catalogue, group)}")
    return [_weapon_line(view, arm), Note("\n".join(facts))]


def _item_lines(view: View, unit: Unit, name: str, count: int) -> list[Block]:
    lines: list[Block] = [Stat(view.catalogue.title(name), f"×{count}", _gear_tip(view, name))]
    if explosive := view.catalogue.explosives.get(name):
        damage = figures(explosive, view.rules)
        facts = [f"Damage {damage}, blast {explosive.radius} m" if damage else f"Blast {explosive.radius} m"]
        facts += [f"thrown {throw_range(view, unit)} m"] if explosive.use == "grenade" else []
        lines.append(Note(", ".join(facts)))
    return lines


def _health_lines(view: View, unit: Unit) -> list[Block]:
    health, name = unit.health, health_name(view)
    tip, points = "At 0 the unit is out of the fight.", max(0, health.points)
    lines: list[Block] = [Stat(name, f"{health.points}/{health.full}", tip, share=points / health.full)]
    if health.full_body:
        share = max(0, health.body) / health.full_body
        lines.append(Stat("Body", f"{health.body}/{health.full_body}", "At 0 the unit is dead.", share=share))
    lasting = {str(state): until for state, until in unit.states.lasting}
    for state in states_of(view, unit):
        until = f"to turn {lasting[state]}" if lasting.get(state, view.map.turn_limit) < view.map.turn_limit else ""
        lines.append(
            Stat(state_name(state).capitalize(), until, STATE_TIPS[state], theme.MUTED, icon=partial(state_icon, state))
        )
    lines += [Stat(title, "carried", "It is dropped if the unit falls.") for title in loot_of(unit)]
    if (burden := burden_of(unit)) is not None:
        lines.append(Stat(view.name_of(burden), "carried", "The unit can only walk, and is encumbered."))
    if unit.sheet.vip:
        lines.append(Stat("To be escorted", tip="The goal depends on this unit.", icon=partial(state_icon, "vip")))
    if labour := unit.labour:
        tip = "How much of its long action is behind it."
        lines.append(Stat("Long action", f"{labour.done} of {labour.needed}", tip, share=labour.done / labour.needed))
    return lines


def _gear_lines(view: View, unit: Unit) -> list[Block]:
    kit, title = unit.kit, view.catalogue.title
    lines: list[Block] = [line for arm in kit.arms for line in _weapon_lines(view, arm, unit)]
    lines += [Note("Its weapon is holstered.")] if kit.holstered else []
    lines += [line for name, count in kit.items if count for line in _item_lines(view, unit, name, count)]
    if kit.suit:
        wear = view.catalogue.armour[kit.suit].wear
        left = f"{max(0, wear - kit.worn)}/{wear}" if wear else ""
        tip = ("Points that it can still absorb.\n" if wear else "") + _gear_tip(view, kit.suit)
        lines.append(Stat(title(kit.suit), left, tip))
    if kit.screen:
        lines.append(Stat(title(kit.screen), "on" if kit.power else "down", _gear_tip(view, kit.screen)))
    if kit.power or kit.screen:
        packs = " + ".join(map(str, (kit.plugged_in, *kit.spare_packs)))
        tip = "Left in its packs. The screen draws on all, and weapons on the first until it reloads."
        lines.append(Stat("Power", f"{packs} SEU", tip))
    return [Subhead("Gear"), *lines] if lines else []


def _unit_card(view: View, unit: Unit) -> Readout:
    about = [species_of(view, unit).title, side_name(view, unit.side)] + ([] if unit.up else [unit.health.fate])
    if view.side not in (None, unit.side) and not view.hostile(view.side, unit.side):
        about.insert(2, "ally")
    if unit.aboard:
        about.append(f"{'driving' if unit.at_wheel else 'in'} the {view.name_of(unit.aboard.vehicle)}")
    if kind := specialist_of(view, unit):
        about.insert(0, tr(kind.title))
    blocks = [*_health_lines(view, unit), *talent_card_blocks(view, unit), *_gear_lines(view, unit)]
    return Readout(unit.sheet.name, " · ".join(about), blocks)


def _vehicle_card(view: View, vehicle: Vehicle) -> Readout:
    kind, (least, most) = vehicle_type(view, vehicle), speed_limits(view, vehicle)
    hull = f"{max(0, vehicle.hull.points)}/{kind.hull}"
    blocks: list[Block] = [Stat("Hull", hull, "At 0 it is wrecked.", share=health_share(vehicle, view))]
    if vehicle.wrecked:
        return Readout(kind.title, "A wreck, which is hard cover", blocks)
    blocks.append(Stat("Speed", f"{vehicle.motion.speed} m", f"Metres a turn. Its top speed is {kind.top_speed}."))
    blocks.append(Stat("Next move", f"{least}–{most} m", "By its braking and its acceleration."))
    blocks += [Stat(part.title(), "damaged", "It was hit.", theme.BAD) for part in vehicle.hull.broken]
    blocks += [*(line for gun in vehicle.hull.guns for line in _weapon_lines(view, gun)), Subhead("Seats")]
    crew = {unit.aboard.seat: unit for unit in view.crew(vehicle.id) if unit.aboard}
    for seat, unit in crew.items():
        tip = f"Seat {seat + 1}, {kind.seats[seat]}. Only those in open seats can be attacked."
        health = f"{unit.health.points}/{unit.health.full}"
        blocks.append(Stat(unit.sheet.name if seat else f"{unit.sheet.name}, driving", health, tip, side=unit.side))
    blocks += [Note(f"{free} free")] if (free := len(kind.seats) - len(crew)) else []
    about = f"Heading {vehicle.position.facing.label}", traits(kind)
    return Readout(kind.title, " · ".join(filter(None, about)), blocks)


def card_readout(view: View, figure: Figure) -> Readout:
    return _unit_card(view, figure) if isinstance(figure, Unit) else _vehicle_card(view, figure)


def _attributes_page(view: View, unit: Unit) -> Readout:
    sheet, species = unit.sheet, species_of(view, unit)
    blocks: list[Block] = [Stat("Walk / run", f"{species.walk} / {species.run} m", traits(species) or "In one turn.")]
    blocks += [Stat(name.title(), str(getattr(sheet, name)), _ABILITY_TIPS[name]) for name in get_args(Ability)]
    skills = [Stat(name.replace("-", " ").capitalize(), str(level), "Its level.") for name, level in sheet.skills]
    return Readout("", "", [*blocks, Subhead("Skills"), *skills] if skills else blocks)


class CardScene(Scene):
    """The full card, as a dialog. A vehicle's card pages through those of its crew."""

    overlay, keys = True, ("play",)

    def __init__(self, app: SceneManager, view: View, figure: Figure) -> None:
        super().__init__(app)
        self.view, self.figure = view, figure
        self.controls.focus = "primary"
        vehicle = view.vehicle_of(figure) if isinstance(figure, Unit) else figure
        self._figures: list[Figure] = [vehicle, *view.crew(vehicle.id)] if vehicle else [figure]

    def act(self, action: str) -> bool:
        if action == "card":
            self.back()
        return action == "card"

    def draw(self, canvas: Canvas) -> None:
        view, figure = self.view, self.figure
        card = card_readout(view, figure)
        pages = [Readout("", card.subtitle, card.blocks)]
        pages += [_attributes_page(view, figure)] if isinstance(figure, Unit) else []
        height = max(readout_height(canvas, page, 290) for page in pages)
        room = dialog_frame(canvas, "", 300 * len(pages) + 20, height + 66)
        picture = portrait(figure, view.catalogue, canvas.px(52))
        canvas.surface.blit(picture, canvas.pixel((room.left, room.top - 48)))
        canvas.text(card.title, (room.left + 60, room.top - 22), 20, bold=True, anchor="midleft", width=room.width - 60)
        room.update(room.left, room.top + 10, room.width, room.height - 10)
        onward, close = columns(cut_bottom(room, 40, 10), 1, 1)
        for number, (page, place) in enumerate(zip(pages, columns(room, *[1] * len(pages)), strict=True)):
            canvas.box(place, theme.BACKDROP)
            draw_readout(canvas, place, page, f"Page {number + 1}")
        if len(self._figures) > 1:
            canvas.button(onward, "Next aboard", self._next)
        canvas.button(close, "Close", self.back, look="primary")

    def _next(self) -> None:
        ids = [figure.id for figure in self._figures]
        self.figure = self._figures[(ids.index(self.figure.id) + 1) % len(ids)]
