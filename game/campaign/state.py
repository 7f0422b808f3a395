"""Campaign state: all that a campaign file holds. Plain data, which the other modules change in place."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from game.content.campaign.schema import Act, CampaignTables, Difficulty, Grade, Title
from game.content.maps.generator.seeded_random import SeededRandom
from game.content.rulebooks import RulebookName
from game.content.schema.catalogue import Catalogue, Trooper, Wounds

Natural = Annotated[int, Field(ge=0, le=10**9)]
Ending = Literal["won", "lost", "abandoned"]
Condition = Literal["well", "wounded", "fell", "carried", "captured", "dead", "freed"]
DeedKind = Literal["joined", "fought", "fell", "carried", "captured", "freed", "died", "missing", "leader", "perk"]
UpgradeEffect = Literal["beds", "bunks", "days", "salvage", "training"]


class Refused(ValueError):
    """A choice that the rules do not allow. Nothing has changed, and the message is fit to show."""


class Stored(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class Deed(Stored):
    day: Natural
    kind: DeedKind
    subject: str = ""
    """The battle, leader or perk."""
    felled: Natural = 0
    feats: Natural = 0


class Person(Stored):
    id: Natural
    trooper: Trooper
    """Name, scores and gear, without the effects of the trait and perks."""
    role: str
    trait: str
    perks: list[str] = []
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
    escapes: Natural = 0
    finished: bool = False
    """Whether its leader is."""
    setbacks: list[str] = []


class Contract(Stored):
    """An offer. Without a `type` it is the act's written mission."""

    title: str
    type: str = ""
    ground: str = ""
    weather: str = ""
    faction: str
    size: Annotated[int, Field(ge=1, le=12)]
    grade: Grade
    pay: Natural
    salvage: Natural
    days: Natural
    seed: Natural
    side_job: bool = False
    """It moves the story no further, and costs no hope."""


class Engagement(Stored):
    """The battle under way."""

    contract: Contract
    team: list[int]
    vehicle: int | None
    threat: Natural
    leaders: dict[str, str]
    """The factions whose leaders are on the field, with their names there."""
    freeing: list[int]
    record: str
    """Packed."""


class PersonResult(Stored):
    id: Natural
    name: str
    species: str
    condition: Condition
    wounds: Natural = 0
    experience: Natural = 0
    felled: Natural = 0


class Debrief(Stored):
    """What came of one battle."""

    contract: Contract
    day: Natural
    threat: Natural
    won: bool
    pay: Natural = 0
    resupply: Natural = 0
    hope: int = 0
    people: list[PersonResult] = []
    salvage: list[str] = []
    vehicle_lost: str = ""
    setback: str = ""
    leaders: dict[str, Literal["escaped", "finished"]] = {}
    missing: list[str] = []
    """Captives whose time has run out."""
    volunteers: list[str] = []


class StoryPage(Stored):
    title: str
    text: str


class Company(Stored):
    name: Title
    credits: Natural
    hope: Natural
    day: Natural = 0
    act: Natural = 0
    step: Natural = 0
    """Contracts fought in this act."""
    next_id: Natural = 0
    roster: list[Person] = []
    captives: list[Person] = []
    dead: list[Person] = []
    recruits: list[Person] = []
    stores: list[str] = []
    vehicles: list[OwnedVehicle] = []
    upgrades: dict[str, Natural] = {}
    factions: dict[str, FactionState] = {}
    offers: list[Contract] = []
    team: list[int] = []
    """Who went last time, in order."""
    vehicle: int | None = None
    battle: Engagement | None = None
    history: list[Debrief] = []
    debriefed: bool = True
    story: list[StoryPage] = []
    pages_read: Natural = 0
    ending: Ending | None = None

    @property
    def everyone(self) -> list[Person]:
        return [*self.roster, *self.captives, *self.dead, *self.recruits]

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
            raise Refused("The campaign is over." if self.company.ending else "A battle is under way.")

    def spend(self, credits: int) -> None:
        self.require_aboard()
        if credits > self.company.credits:
            raise Refused(f"That costs {credits} credits, and the company has {self.company.credits}.")
        self.company.credits -= credits
