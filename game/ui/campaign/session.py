"""The session: an open campaign file, through which every screen makes and saves its changes."""

from collections.abc import Callable

from game.campaign.state import Campaign, Company, Person, Refused
from game.campaign.storage import CampaignFile
from game.content.errors import ContentError
from game.language import tr
from game.records import SaveError
from game.ui.campaign.plans import Plan, plan_for
from game.ui.scene import Scene, SceneManager


class Session:
    def __init__(self, app: SceneManager, file: CampaignFile, hub: Callable[["Session"], Scene]) -> None:
        self.app, self.file, self._hub = app, file, hub
        self.revision = 0
        """Rises with each change, so that screens can cache what is slow to work out."""
        self.save_failure = ""
        self.picked: dict[int, list[int]] = {}
        """By the contract's seed, the teams that the player has changed."""
        self._selected = self._offer = 0
        self._plans: tuple[int, list[Plan]] = -1, []

    @property
    def campaign(self) -> Campaign:
        return self.file.campaign

    @property
    def company(self) -> Company:
        return self.file.campaign.company

    @property
    def person(self) -> Person:
        """The one selected, in every tab that lists the roster."""
        roster = self.company.roster
        return next((person for person in roster if person.id == self._selected), roster[0])

    def select(self, person: Person) -> None:
        self._selected = person.id

    @property
    def plans(self) -> list[Plan]:
        """One for each offer."""
        if self._plans[0] != self.revision:
            plans = [plan_for(self.campaign, offer, self.picked.get(offer.seed)) for offer in self.company.offers]
            self._plans = self.revision, plans
        return self._plans[1]

    @property
    def offer(self) -> int:
        """Which is chosen."""
        return next((at for at, offer in enumerate(self.company.offers) if offer.seed == self._offer), 0)

    @property
    def plan(self) -> Plan:
        return self.plans[self.offer]

    def choose_offer(self, index: int) -> None:
        self._offer = self.company.offers[index].seed

    def change(self, action: Callable[[], object], done: str = "") -> bool:
        """Does it and saves, or shows why it is refused."""
        try:
            action()
        except Refused as refusal:
            self.app.toast(str(refusal), bad=True)
            return False
        except ContentError as error:
            self.app.tell(tr("That cannot be done"), str(error))
            return False
        self.save()
        if done:
            self.app.toast(done)
        return True

    def save(self) -> None:
        """After a failure play goes on, and the next change tries again."""
        self.revision += 1
        try:
            self.file.save()
        except SaveError as error:
            if str(error) != self.save_failure:
                self.app.toast(str(error), bad=True, lasting=True)
            self.save_failure = str(error)
        else:
            self.save_failure = ""
        while self.file.backups:
            self.app.toast(
                tr("The file that was there is kept as {file}.", file=self.file.backups.pop().name), lasting=True
            )

    def show_hub(self) -> None:
        """Closes every scene, which saves a battle that is open."""
        self.app.switch(self._hub(self))
        self.save()
