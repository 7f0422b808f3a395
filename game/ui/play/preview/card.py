"""Unit and vehicle cards: the health, gear and attributes that a side can see."""

from functools import partial
from typing import get_args

from game.content.reference import figures, traits
from game.content.vocabulary import Ability
from game.language import mark, proper, tr, trc, trn
from game.language.names import ABILITIES, SKILLS, capitalised, state_name, thing_name
from game.model.components import CarriedWeapon
from game.model.snapshots import Figure, Unit, Vehicle
from game.model.view import View
from game.tactics.combat.explosives import throw_range
from game.tactics.combat.weapons import range_group
from game.tactics.goals import loot_of
from game.tactics.movement.driving import speed_limits, vehicle_type
from game.tactics.readiness import specialist_of
from game.tactics.status import species_of, states_of
from game.tactics.withdrawal import burden_of
from game.ui import theme
from game.ui.board.sprites.figures import health_share, state_icon
from game.ui.board.sprites.tokens import portrait
from game.ui.dialog import dialog_frame
from game.ui.menus.squads.gear_stats import range_text
from game.ui.play.preview.readout import Block, Note, Readout, Stat, Subhead
from game.ui.play.preview.readout_layout import ReadoutLayout, draw_readout
from game.ui.play.preview.talents import talent_card_blocks
from game.ui.scene import Scene, SceneManager
from game.ui.widgets.canvas import Canvas
from game.ui.widgets.layout import columns, cut_bottom
from game.words.figures import figure_name, side_name
from game.words.log.events import direction_name
from game.words.log.missions import fate_text
from game.words.rulebooks import health_name

STATE_TIPS = {
    "stunned": mark("It cannot move, attack or defend itself."),
    "asleep": mark("It sees and does nothing until it wakes or is given first aid."),
    "poisoned": mark("It takes damage each turn. First aid stops that."),
    "entangled": mark("It cannot act, and attackers have the advantage."),
    "burning": mark("It takes damage each turn. First aid puts the fire out."),
    "groggy": mark("Its attacks are at a disadvantage."),
    "surprised": mark("It can only move and take cover this turn."),
    "unaware": mark("It may notice what is in its arc, close or loud. Attackers have the advantage."),
    "suspicious": mark("It is coming to look, with a wider arc and better odds. Another glimpse makes it alert."),
    "alert": mark("It will raise the alarm, unless it is dropped, stunned or held first."),
    "enraged": mark("It fights better in melee."),
    "shielded": mark("A piece of music softens the harm that it takes."),
    "captive": mark("It takes no orders until a friend stands beside it, and nobody attacks it."),
    "braced": mark("Its heavy weapon is steady until it moves."),
    "prone": mark("It has soft cover from afar, but cannot lean, and only crawls."),
    "encumbered": mark("Its load is too heavy: it attacks worse, and is easier to hit."),
    "pinned": mark("It shoots badly, and draws a burst if it moves. Hit the gunner or break its line to free it."),
    "held": mark("It is defenceless, and can only try to break free."),
    "swimming": mark("It goes one square a turn, and can do nothing else."),
    "bleeding": mark("It loses health until it is given first aid."),
}
_ABILITY_TIPS = {
    "strength": mark("Melee, throwing and load."),
    "stamina": mark("Health, and resisting gas."),
    "dexterity": mark("Every attack and skill."),
    "reaction": mark("Initiative, and leaping clear."),
    "intuition": mark("Noticing ambushes, intruders and mines."),
    "willpower": mark("Keeping up a performance under attack."),
    "luck": mark("Living through a hit from an anti-vehicle gun."),
}


def ammunition(view: View, arm: CarriedWeapon) -> str:
    """Such as `14/20`; empty for a weapon that needs none."""
    clip = view.catalogue.weapons[arm.name].clip
    return f"{arm.loaded}/{clip}" if clip else ""


def _gear_tip(view: View, name: str) -> str:
    entry = view.catalogue.gear[name]
    facts = "; ".join(filter(None, (figures(entry, view.rules), traits(entry))))
    return "\n".join(filter(None, (tr(entry.description), facts)))


def _weapon_line(view: View, arm: CarriedWeapon) -> Stat:
    weapon = view.catalogue.weapons[arm.name]
    label = (
        tr("{title}, power {power}", title=tr(weapon.title), power=arm.power)
        if weapon.settings > 1
        else tr(weapon.title)
    )
    stock = f"{ammunition(view, arm)} +{arm.clips}" if weapon.clip else ""
    tip = (tr("Loaded, of a full clip, and spare clips.") + "\n" if stock else "") + _gear_tip(view, arm.name)
    return Stat(label, stock, tip, theme.BAD if weapon.clip and not arm.loaded else theme.TEXT)


def _weapon_lines(view: View, arm: CarriedWeapon, unit: Unit | None = None) -> list[Block]:
    weapon = view.catalogue.weapons[arm.name]
    damage, effect = figures(weapon, view.rules), weapon.effect
    facts = (
        [tr("Damage {damage}", damage=damage)]
        if damage
        else [tr("Leaves it {state}", state=state_name(effect.condition))]
        if effect
        else []
    )
    group = range_group(view, unit, weapon) if unit else weapon.group
    facts.append(tr("Melee") if weapon.use == "melee" else tr("Range {range}", range=range_text(view.catalogue, group)))
    return [_weapon_line(view, arm), Note("\n".join(facts))]


def _item_lines(view: View, unit: Unit, name: str, count: int) -> list[Block]:
    lines: list[Block] = [Stat(tr(view.catalogue.title(name)), f"×{count}", _gear_tip(view, name))]
    if explosive := view.catalogue.explosives.get(name):
        damage = figures(explosive, view.rules)
        facts = [
            tr("Damage {damage}, blast {radius} m", damage=damage, radius=explosive.radius)
            if damage
            else tr("Blast {radius} m", radius=explosive.radius)
        ]
        facts += [tr("thrown {metres} m", metres=throw_range(view, unit))] if explosive.use == "grenade" else []
        lines.append(Note(", ".join(facts)))
    return lines


def _health_lines(view: View, unit: Unit) -> list[Block]:
    health, name = unit.health, health_name(view)
    tip, points = tr("At 0 the unit is out of the fight."), max(0, health.points)
    lines: list[Block] = [Stat(name, f"{health.points}/{health.full}", tip, share=points / health.full)]
    if health.full_body:
        share = max(0, health.body) / health.full_body
        lines.append(Stat(tr("Body"), f"{health.body}/{health.full_body}", tr("At 0 the unit is dead."), share=share))
    lasting = {str(state): until for state, until in unit.states.lasting}
    for state in states_of(view, unit):
        until = (
            tr("to turn {turn}", turn=lasting[state])
            if lasting.get(state, view.map.turn_limit) < view.map.turn_limit
            else ""
        )
        lines.append(
            Stat(
                capitalised(state_name(state)),
                until,
                tr(STATE_TIPS[state]),
                theme.MUTED,
                icon=partial(state_icon, state),
            )
        )
    lines += [Stat(tr(title), tr("carried"), tr("It is dropped if the unit falls.")) for title in loot_of(unit)]
    if (burden := burden_of(unit)) is not None:
        lines.append(Stat(figure_name(view, burden), tr("carried"), tr("The unit can only walk, and is encumbered.")))
    if unit.sheet.vip:
        lines.append(
            Stat(tr("To be escorted"), tip=tr("The goal depends on this unit."), icon=partial(state_icon, "vip"))
        )
    if labour := unit.labour:
        tip = tr("How much of its long action is behind it.")
        lines.append(
            Stat(
                tr("Long action"),
                tr("{done} of {needed}", done=labour.done, needed=labour.needed),
                tip,
                share=labour.done / labour.needed,
            )
        )
    return lines


def _gear_lines(view: View, unit: Unit) -> list[Block]:
    kit, title = unit.kit, view.catalogue.title
    lines: list[Block] = [line for arm in kit.arms for line in _weapon_lines(view, arm, unit)]
    lines += [Note(tr("Its weapon is holstered."))] if kit.holstered else []
    lines += [line for name, count in kit.items if count for line in _item_lines(view, unit, name, count)]
    if kit.suit:
        wear = view.catalogue.armour[kit.suit].wear
        left = f"{max(0, wear - kit.worn)}/{wear}" if wear else ""
        tip = (tr("Points that it can still absorb.") + "\n" if wear else "") + _gear_tip(view, kit.suit)
        lines.append(Stat(tr(title(kit.suit)), left, tip))
    if kit.screen:
        lines.append(
            Stat(
                tr(title(kit.screen)),
                trc("screen", "on") if kit.power else trc("screen", "down"),
                _gear_tip(view, kit.screen),
            )
        )
    if kit.power or kit.screen:
        packs = " + ".join(map(str, (kit.plugged_in, *kit.spare_packs)))
        tip = tr("Left in its packs. The screen draws on all, and weapons on the first until it reloads.")
        lines.append(Stat(trc("left in the packs", "Power"), tr("{packs} SEU", packs=packs), tip))
    return [Subhead(tr("Gear")), *lines] if lines else []


def _unit_card(view: View, unit: Unit) -> Readout:
    about = [tr(species_of(view, unit).title), side_name(view, unit.side)] + ([] if unit.up else [fate_text(unit)])
    if view.side not in (None, unit.side) and not view.hostile(view.side, unit.side):
        about.insert(2, tr("ally"))
    if unit.aboard:
        vehicle = figure_name(view, unit.aboard.vehicle)
        about.append(
            tr("driving the {vehicle}", vehicle=vehicle) if unit.at_wheel else tr("in the {vehicle}", vehicle=vehicle)
        )
    if kind := specialist_of(view, unit):
        about.insert(0, tr(kind.title))
    blocks = [*_health_lines(view, unit), *talent_card_blocks(view, unit), *_gear_lines(view, unit)]
    return Readout(proper(unit.sheet.name), " · ".join(about), blocks)


def _vehicle_card(view: View, vehicle: Vehicle) -> Readout:
    kind, (least, most) = vehicle_type(view, vehicle), speed_limits(view, vehicle)
    hull = f"{max(0, vehicle.hull.points)}/{kind.hull}"
    blocks: list[Block] = [Stat(tr("Hull"), hull, tr("At 0 it is wrecked."), share=health_share(vehicle, view))]
    if vehicle.wrecked:
        return Readout(tr(kind.title), tr("A wreck, which is hard cover"), blocks)
    blocks.append(
        Stat(
            tr("Speed"),
            tr("{metres} m", metres=vehicle.motion.speed),
            tr("Metres a turn. Its top speed is {top_speed}.", top_speed=kind.top_speed),
        )
    )
    blocks.append(
        Stat(
            tr("Next move"), tr("{least}–{most} m", least=least, most=most), tr("By its braking and its acceleration.")
        )
    )
    blocks += [
        Stat(capitalised(thing_name(part)), tr("damaged"), tr("It was hit."), theme.BAD) for part in vehicle.hull.broken
    ]
    blocks += [*(line for gun in vehicle.hull.guns for line in _weapon_lines(view, gun)), Subhead(tr("Seats"))]
    crew = {unit.aboard.seat: unit for unit in view.crew(vehicle.id) if unit.aboard}
    for seat, unit in crew.items():
        place = (
            tr("Seat {seat}, open.", seat=seat + 1)
            if kind.seats[seat] == "open"
            else tr("Seat {seat}, enclosed.", seat=seat + 1)
        )
        tip = place + " " + tr("Only those in open seats can be attacked.")
        health = f"{unit.health.points}/{unit.health.full}"
        blocks.append(
            Stat(
                proper(unit.sheet.name) if seat else tr("{name}, driving", name=proper(unit.sheet.name)),
                health,
                tip,
                side=unit.side,
            )
        )
    blocks += [Note(trn("{count} free", "{count} free", free))] if (free := len(kind.seats) - len(crew)) else []
    about = tr("Heading {way}", way=direction_name(vehicle.position.facing)), traits(kind)
    return Readout(tr(kind.title), " · ".join(filter(None, about)), blocks)


def card_readout(view: View, figure: Figure) -> Readout:
    return _unit_card(view, figure) if isinstance(figure, Unit) else _vehicle_card(view, figure)


def _attributes_page(view: View, unit: Unit) -> Readout:
    sheet, species = unit.sheet, species_of(view, unit)
    blocks: list[Block] = [
        Stat(
            tr("Walk / run"),
            tr("{walk} / {run} m", walk=species.walk, run=species.run),
            traits(species) or tr("In one turn."),
        )
    ]
    blocks += [
        Stat(tr(ABILITIES[name]), str(getattr(sheet, name)), tr(_ABILITY_TIPS[name])) for name in get_args(Ability)
    ]
    skills = [Stat(tr(SKILLS[name]), str(level), tr("Its level.")) for name, level in sheet.skills]
    return Readout("", "", [*blocks, Subhead(tr("Skills")), *skills] if skills else blocks)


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
        height = max(ReadoutLayout(canvas, page, 290).height for page in pages)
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
            canvas.button(onward, tr("Next aboard"), self._next, name="next_aboard")
        canvas.button(close, tr("Close"), self.back, look="primary", name="close")

    def _next(self) -> None:
        ids = [figure.id for figure in self._figures]
        self.figure = self._figures[(ids.index(self.figure.id) + 1) % len(ids)]
