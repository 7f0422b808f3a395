"""Carrying options: taking a mission's object, lifting a fallen friend, and putting one down."""

from collections.abc import Iterator

from game.bots.utility.actions.registry import proposes
from game.bots.utility.analysis.goals.routes import beside_or_on
from game.bots.utility.analysis.maps.arrays import union
from game.bots.utility.analysis.positions.exposure import PositionSurvey
from game.bots.utility.analysis.situation import ActionOption, at_any_pace
from game.language import proper, tr
from game.model.components import LooseItem
from game.model.orders import Carry, PutDown, Take
from game.tactics.withdrawal import burden_of
from game.words.figures import figure_name


@proposes
def carrying_options(survey: PositionSurvey) -> Iterator[ActionOption]:
    situation, objective, field, terrain = (
        survey.situation,
        survey.objective,
        survey.situation.field,
        survey.situation.terrain,
    )
    value = at_any_pace(situation.action.task * objective.haste)
    for id, marker in field.markers.items():
        if isinstance(marker.thing, LooseItem) and Take(id) not in situation.planned(Take):
            where, title = beside_or_on(terrain, marker.square), tr(marker.thing.title)
            if id == objective.target:
                yield ActionOption(Take(id), tr("Taking the {thing}", thing=title), value, where)
            elif marker.thing.gear:
                reason = tr("Taking the {thing}", thing=tr(field.catalogue.title(marker.thing.gear)))
                yield ActionOption(Take(id), reason, at_any_pace(situation.action.chore), where)
    burning = field.clouds.get("fire", 0) | union(region for region, _ in situation.perils)
    if (burden := burden_of(survey.unit)) is not None:
        if not (objective.exit or burden in situation.prized):
            reason, worth = (
                tr("Putting {name} down", name=figure_name(field, burden)),
                at_any_pace(situation.action.readiness),
            )
            yield ActionOption(PutDown(), reason, worth, survey.stands.region & ~burning)
        return
    for id, friend in field.units.items():
        if friend.unconscious and not situation.hostile(friend.side) and Carry(id) not in situation.planned(Carry):
            where, name = beside_or_on(terrain, friend.square), proper(friend.sheet.name)
            if id == objective.target:
                yield ActionOption(Carry(id), tr("Lifting {name}", name=name), value, where)
            elif terrain.has(field.clouds.get("fire", 0), friend.square):
                worth = at_any_pace(situation.worth(friend) * situation.action.lingering)
                yield ActionOption(Carry(id), tr("Dragging {name} out of the fire", name=name), worth, where)
