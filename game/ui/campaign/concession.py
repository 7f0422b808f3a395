"""The warning before a campaign's battle is conceded: who would be left behind, and what they risk."""

from game.campaign.battles.aftermath import risks_of_the_fallen
from game.campaign.battles.field import would_get_out
from game.campaign.enemy.missions import COMPANY
from game.campaign.state import Campaign
from game.content.schema.scenario import IDS_A_SIDE
from game.language import listed, proper, tr
from game.model.view import View
from game.ui.campaign.words.labels import paragraphs


def concession_text(campaign: Campaign, view: View) -> str:
    battle, numbers = campaign.company.battle, campaign.tables.wounds
    assert battle
    team = [view.units[id] for id in range(COMPANY * IDS_A_SIDE + 1, COMPANY * IDS_A_SIDE + 1 + len(battle.team))]
    left = [unit for unit in team if unit.health.fate != "dead" and not would_get_out(view, unit)]
    lines = []
    if standing := [proper(unit.sheet.name) for unit in left if unit.up]:
        words = tr(
            "Not at a way out: {names}. Each takes {wounds}% wounds, and is captured {chance}% of the time.",
            names=listed(standing),
            wounds=numbers.conceding,
            chance=numbers.captured_conceding,
        )
        lines.append(words)
    for unit in (unit for unit in left if not unit.up):
        dies, captured = risks_of_the_fallen(campaign, view, unit)
        words = tr(
            "{name} would be left lying, with a {dies}% chance of death and {chance}% of capture.",
            name=proper(unit.sheet.name),
            dies=dies,
            chance=captured,
        )
        lines.append(words)
    advice = tr("Whoever reaches the dotted squares of your own edge, or is carried there, is safe.")
    ending = tr("It counts as a defeat, and pays only for what has been done.")
    return paragraphs([*lines, advice if lines else tr("Everyone who lives would get away."), ending])
