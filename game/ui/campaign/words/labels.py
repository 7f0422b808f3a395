"""Short labels that several screens share."""

from collections.abc import Iterable

from game.campaign.state import Campaign, Contract, Ending
from game.language import mark, number, term_title, tr, trn
from game.language.names import ABILITIES, SKILLS

DOT = "  ·  "
_ENDINGS: dict[Ending, str] = {
    "won": mark("Won, day {day}"),
    "lost": mark("Lost in the last battle, day {day}"),
    "abandoned": mark("Hope ran out, day {day}"),
}


def dotted(parts: Iterable[str]) -> str:
    return DOT.join(filter(None, parts))


def paragraphs(lines: Iterable[str]) -> str:
    return "\n\n".join(filter(None, lines))


def signed(amount: int) -> str:
    return f"{'−' if amount < 0 else '+'}{number(abs(amount))}"


def credits_text(amount: int) -> str:
    return tr("{amount} cr", amount=number(amount))


def days_text(days: int) -> str:
    return trn("{count} day", "{count} days", days)


def score_name(score: str) -> str:
    """Of a skill or an ability."""
    return tr(SKILLS.get(score) or ABILITIES[score])


def faction_name(campaign: Campaign, faction: str) -> str:
    return tr(campaign.tables.factions[faction].title)


def leader_name(campaign: Campaign, faction: str) -> str:
    return tr(campaign.tables.factions[faction].leader.title)


def parts_text(campaign: Campaign, faction: str, count: int) -> str:
    return tr("{parts} {amount}", parts=tr(campaign.tables.factions[faction].parts), amount=signed(count))


def contract_title(campaign: Campaign, contract: Contract) -> str:
    if not contract.type:
        return tr(contract.place)
    return tr("{job}: {place}", job=tr(campaign.tables.contracts[contract.type].title), place=tr(contract.place))


def act_title(campaign: Campaign, key: str) -> str:
    acts = campaign.tables.acts
    return tr("Act {number}: {title}", number=list(acts).index(key) + 1, title=tr(acts[key].title))


def setup_text(campaign: Campaign) -> str:
    rulebook = tr("{name} rulebook", name=term_title(campaign.rules))
    return dotted([rulebook, tr(campaign.settings.title), tr("Ironman") if campaign.ironman else ""])


def progress_text(campaign: Campaign) -> str:
    company = campaign.company
    if company.ending:
        return tr(_ENDINGS[company.ending], day=company.day)
    sentence = mark("Act {act}, day {day}, in battle") if company.battle else mark("Act {act}, day {day}")
    return tr(sentence, act=company.act + 1, day=company.day)


def record_text(campaign: Campaign) -> str:
    history, dead = campaign.company.history, len(campaign.company.dead)
    won = trn(
        "{won} of {count} battle won", "{won} of {count} battles won", len(history), won=sum(d.won for d in history)
    )
    return dotted([won, trn("{count} dead", "{count} dead", dead)])
