"""Projects for the ship. The best of them are built from a faction's parts, which only fighting it yields."""

from game.campaign.enemy.schemes import foremost
from game.campaign.state import Campaign, Refused
from game.campaign.story.effects import apply_effects
from game.language import tr


def project_price(campaign: Campaign, name: str) -> int | None:
    """None once it is at its best."""
    prices, level = campaign.tables.upgrades[name].prices, campaign.company.upgrades.get(name, 0)
    return prices[level] if level < len(prices) else None


def project_refusal(campaign: Campaign, name: str) -> str:
    """Why it cannot be built now; empty if it can."""
    project, company, price = campaign.tables.upgrades[name], campaign.company, project_price(campaign, name)
    if price is None:
        return tr("That cannot be improved further.")
    if project.parts and (held := company.factions[project.faction].parts) < project.parts:
        parts = tr(campaign.tables.factions[project.faction].parts)
        return tr("{parts}: it takes {needed}, and you have {held}.", parts=parts, needed=project.parts, held=held)
    if project.gives.hope > 0 and company.hope >= campaign.settings.hope:
        return tr("The colony's hope is whole.")
    if price > company.credits:
        return tr("That costs {price} cr, and you have {purse}.", price=price, purse=company.credits)
    return ""


def build(campaign: Campaign, name: str) -> None:
    if refusal := project_refusal(campaign, name):
        raise Refused(refusal)
    project, company = campaign.tables.upgrades[name], campaign.company
    campaign.spend(project_price(campaign, name) or 0)
    if project.parts:
        company.factions[project.faction].parts -= project.parts
    company.upgrades[name] = company.upgrades.get(name, 0) + 1
    apply_effects(campaign, project.gives, project.faction or foremost(campaign), [])
