"""Campaign state: all that a campaign file holds. Plain data, which the other modules change in place.

It holds kinds, keys and ids, and no sentences, so that it reads in any language.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from game.content.campaign.fields import Site, Title
from game.content.campaign.schema import Act, CampaignTables, Difficulty, Grade
from game.content.maps.generator.seeded_random import SeededRandom
from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Catalogue, Trooper, Wounds
from game.language import proper, tr

Natural = Annotated[int, Field(ge=0, le=10**9)]
Ending = Literal["won", "lost", "abandoned"]
Condition = Literal["well", "wounded", "cut-off", "fell", "carried", "captured", "dead", "freed"]
DeedKind = Literal[
    "joined", "fought", "fell", "carried", "captured", "freed", "died", "missing", "leader", "perk", "scar", "bond",
    "saved", "left",
]  # fmt: skip
PageKind = Literal["founding", "act", "battle", "move", "event", "ending", "text"]
UpgradeEffect = Literal["beds", "bunks", "days", "salvage", "training", "clock"]


class Refused(ValueError):
    """A choice that the rules do not allow. Nothing has changed, and the message is fit to show."""


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Deed(Stored):
    day: Natural
    kind: DeedKind
    battle: Natural | None = None
    """Its place in the history."""
    subject: str = ""
    """The key of the faction, perk, talent or scar."""
    other: Natural = 0
    """Another person."""
    felled: Natural = 0
    feats: Natural = 0


class Person(Stored):
    id: Natural
    trooper: Trooper
    """Name, scores, talents and gear, without the effects of the trait, perks and scars."""
    role: str
    trait: str
    perks: list[str] = []
    scars: list[str] = []
    bond: Natural = 0
    """The id of the one to whom they are bonded, living or dead."""
    away: Natural = 0
    """Battles that they must still miss."""
    experience: Natural = 0
    level: Natural = 0
    """How many levels have been spent."""
    wounds: Wounds = 0
    captor: str = ""
    captured_on: Natural = 0
    deeds: list[Deed] = []

    @property
    def name(self) -> str:
        return self.trooper.name

    @property
    def shown_name(self) -> str:
        return proper(self.name)

    @property
    def battles(self) -> int:
        return sum(deed.kind == "fought" for deed in self.deeds)

    @property
    def felled(self) -> int:
        return sum(deed.felled for deed in self.deeds)

    def update(self, **changes: object) -> None:
        self.trooper = self.trooper.model_copy(update=changes)


class OwnedVehicle(Stored):
    id: Natural
    type: str
    damage: Wounds = 0


class FactionState(Stored):
    moves: list[str] = []
    """Those that it has made, in order."""
    foiled: list[str] = []
    broken: bool = False
    """Whether its scheme is."""
    escapes: Natural = 0
    finished: bool = False
    """Whether its leader is."""
    setbacks: list[str] = []
    parts: Natural = 0
    """Of this faction's, in the company's hold."""


class Stake(Stored):
    """What a faction gains unless it is stopped. With no move left to make, it costs the colony hope."""

    faction: str
    move: str = ""


class Contract(Stored):
    """An offer: a generated battle of a `type`, or a written `mission`."""

    place: str
    at: Site = (50, 50)
    type: str = ""
    ground: str = ""
    weather: str = ""
    mission: str = ""
    faction: str
    stake: Stake | None = None
    showdown: bool = False
    """It ends the act, and the faction's leader is there."""
    size: Annotated[int, Field(ge=1, le=12)]
    grade: Grade
    pay: Natural
    salvage: Natural
    parts: Natural = 0
    hope: Natural = 0
    loot: str = ""
    recruit: str = ""
    """The role of one who joins after a victory."""
    days: Natural
    seed: Natural
    side_job: bool = False
    """The schemes wait for it."""


class Engagement(Stored):
    """The battle under way."""

    contract: Contract
    team: list[int]
    vehicle: int | None
    threat: Natural
    leaders: dict[str, str]
    """The factions whose leaders are on the field, with their names there."""
    freeing: list[int]
    lapsing: list[Stake] = []
    record: str
    """Packed."""


class PersonResult(Stored):
    id: Natural
    condition: Condition
    wounds: Natural = 0
    experience: Natural = 0
    felled: Natural = 0
    scar: str = ""


class Debrief(Stored):
    """What came of one battle. People are given by id."""

    contract: Contract
    day: Natural
    threat: Natural
    won: bool
    conceded: bool = False
    pay: Natural = 0
    resupply: Natural = 0
    hope: int = 0
    parts: Natural = 0
    side_goals: Natural = 0
    people: list[PersonResult] = []
    salvage: list[str] = []
    vehicle_lost: str = ""
    setback: str = ""
    leaders: dict[str, Literal["escaped", "finished"]] = {}
    lapsed: list[Stake] = []
    bonds: list[tuple[Natural, Natural]] = []
    missing: list[Natural] = []
    """Captives whose time has run out."""
    volunteers: list[Natural] = []


class Page(Stored):
    """One entry of the story."""

    kind: PageKind
    day: Natural = 0
    key: str = ""
    """Of the founding company, act, move or event."""
    faction: str = ""
    battle: Natural = 0
    """The battle's place in the history; for an event, how many had been fought."""
    people: list[Natural] = []
    choice: str = ""
    """Empty while an event waits for one."""
    failed: bool = False
    title: str = ""
    text: str = ""
    """Of an interlude, or of a page of format 1, as it was written."""


class Company(Stored):
    name: Title
    credits: Natural
    hope: Natural
    at: Site = (50, 50)
    day: Natural = 0
    act: Natural = 0
    step: Natural = 0
    """Contracts fought in this act."""
    next_id: Natural = 0
    roster: list[Person] = []
    captives: list[Person] = []
    dead: list[Person] = []
    departed: list[Person] = []
    recruits: list[Person] = []
    stores: list[str] = []
    shop: list[str] = []
    """One of each is for sale, besides the staples."""
    vehicles: list[OwnedVehicle] = []
    upgrades: dict[str, Natural] = {}
    factions: dict[str, FactionState] = {}
    offers: list[Contract] = []
    vehicle: int | None = None
    battle: Engagement | None = None
    history: list[Debrief] = []
    debriefed: bool = True
    story: list[Page] = []
    pages_read: Natural = 0
    ending: Ending | None = None

    @property
    def shown_name(self) -> str:
        return proper(self.name)

    @property
    def everyone(self) -> list[Person]:
        return [*self.roster, *self.captives, *self.dead, *self.departed, *self.recruits]

    @property
    def event(self) -> Page | None:
        """The one that waits for a choice."""
        return next((page for page in self.story[-1:] if page.kind == "event" and not page.choice), None)

    def person(self, id: int) -> Person:
        return next(person for person in self.everyone if person.id == id)

    def new_id(self) -> int:
        self.next_id += 1
        return self.next_id


class Campaign(Stored):
    seed: int
    rules: RulebookName
    difficulty: str
    ironman: bool
    company: Company
    checkpoint: Company | None = None
    """The company as it was before its latest battle; never kept in ironman."""
    replays: list[str] = []
    """A packed record for each entry of the history."""
    tables: CampaignTables
    catalogue: Catalogue
    maps: dict[str, str]
    """The text of each written mission."""

    @property
    def act(self) -> Act:
        return list(self.tables.acts.values())[self.company.act]

    @property
    def last_act(self) -> bool:
        return self.company.act == len(self.tables.acts) - 1

    @property
    def settings(self) -> Difficulty:
        return self.tables.difficulties[self.difficulty]

    def dice(self, purpose: str) -> SeededRandom:
        """The same until the next battle, so that loading a save rolls nothing anew."""
        return SeededRandom(f"{self.seed:x} {len(self.company.history)} {purpose}")

    def bonus(self, effect: UpgradeEffect) -> int:
        """What the ship's improvements add."""
        levels = self.company.upgrades.items()
        return sum(level * int(getattr(self.tables.upgrades[name], effect)) for name, level in levels)

    def require_aboard(self) -> None:
        if self.company.battle or self.company.ending:
            raise Refused(tr("The campaign is over.") if self.company.ending else tr("A battle is under way."))
        if self.company.event:
            raise Refused(tr("There is a choice to make first."))

    def change_hope(self, amount: int) -> None:
        self.company.hope = max(0, min(self.settings.hope, self.company.hope + amount))

    def spend(self, credits: int) -> None:
        self.require_aboard()
        if credits > self.company.credits:
            raise Refused(tr("That costs {price} cr, and you have {purse}.", price=credits, purse=self.company.credits))
        self.company.credits -= credits
