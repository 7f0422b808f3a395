"""A bot's skills and weights, from `assets/bots`. Each figure is explained in `veteran.toml`."""

from functools import cache
from typing import Any

from game.content.io.files import read_toml
from game.content.io.paths import ASSETS
from game.content.io.validation import validate
from game.content.rulebooks import RulebookName
from game.content.vocabulary import Count, Definition, Metres, PlanKind, SmallCount


class BotSkill(Definition):
    foes_weighed: SmallCount
    targets_weighed: SmallCount
    reads_orders: bool
    reads_initiative: bool
    reads_threats: bool
    scoots: bool
    dives: bool
    finesse: bool
    shuns_watchers: bool
    memory: Count
    doubt: float
    dismounts: bool = False
    sprints: bool = True
    roams: bool = False
    close_call: float = 0.0
    tracks: bool = False
    counts_shots: bool = False
    hedges: bool = False
    pins: bool = False
    flanks: bool = False
    answers_talents: bool = False


class PlaceWeights(Definition):
    progress: float
    hold: float
    arrive: float
    duty: float
    urgency: float
    calm: float
    alarm: float
    danger: float
    later_danger: float
    crossing: float
    close_danger: float
    sharing: float
    foresight: float
    lurking: float
    charging: float
    lobbing: float
    unnoticed: float
    rivalry: float
    peril: float
    exposure: float
    hasty: float
    prospect: float
    flank: float
    shelter: float
    bunching: float
    restless: float
    impatience: float
    patience: float = 0.0
    ducking: float = 0.0
    ducking_cost: float = 0.0
    lying: float = 0.01
    variety: float = 0.0
    last_stand: float = 0.0
    outguessed: float = 1.0
    gauntlet: float = 0.0
    ambush: float = 0.0
    crossfire: float = 0.0
    unseen_gunner: float = 0.0


class ActionWeights(Definition):
    fire: float
    ammunition: float
    reloading: float
    readiness: float
    focus: float
    nerve: float
    forestalling: float
    disabling: float
    disarming: float
    lingering: float
    vip: float
    blast: float
    explosive: float
    friendly_fire: float
    staying: float
    fuse: float
    smoke: float
    mine: float
    melee: float
    ram: float
    fitting: float
    aid: float
    task: float
    breach: float
    chore: float
    vigil: float
    watch: float
    takedown: float = 0.0
    approach: float = 0.0
    dodged: float = 0.0
    ganging: float = 0.0
    firepower: float = 0.0
    pin: float = 0.0
    easier: float = 0.0
    moving_pin: float = 0.0
    stays_flanked: float = 0.0
    stays_pinned: float = 0.0
    holding: float = 0.0
    opening: float = 0.0
    going_round: float = 0.0


class TalentWeights(Definition):
    use: float
    charge: float
    stripes: float
    sights: float
    lane: float
    denial: float
    hurried: float
    lost_turn: float
    floored: float
    pinning: float
    exposing: float
    follow_up: float
    placing: float
    screening: float
    scanning: float
    initiative: float
    escape: float
    fear: float
    early: float
    wound: float
    specialist: float


class Distances(Definition):
    spacing: Metres
    guard: Metres
    hunt: Metres
    ride: Metres
    alight: Metres
    cruise: Metres
    tether: Count
    quiet: Metres = 0
    dash: Count = 0


class Morale(Definition):
    """When the battle is hopeless. With the defaults it never is."""

    left: float = 0.0
    odds: float = 0.0
    last_turns: Count = 0


class Planning(Definition):
    replies: Count
    turns: SmallCount
    pace: float
    attrition: float
    marching: float
    defence: float
    cover_edge: float
    flank_edge: float
    pinning_edge: float
    dash: float
    capture: float
    keeps_pace: bool


class Profile(Definition):
    skill: BotSkill
    place: PlaceWeights
    action: ActionWeights
    talent: TalentWeights
    metres: Distances
    plan: Planning
    taste: dict[PlanKind, float]
    morale: Morale = Morale()

    def changed(self, tables: dict[str, dict[str, Any]], file: str = "") -> "Profile":
        """The same, with some figures replaced. Raises ContentError."""
        merged = self.model_dump()
        for name, table in tables.items():
            merged[name] = merged.get(name, {}) | table
        return validate(Profile, merged, file)


@cache
def load_profile(name: str, rules: RulebookName) -> Profile:
    """The profile that it is like, then its own tables, then those under the rulebook's name. Raises ContentError."""
    path = ASSETS / "bots" / f"{name}.toml"
    tables = read_toml(path)
    like, special = tables.pop("like", None), tables.pop("under", {}).get(rules, {})
    profile = load_profile(like, rules).changed(tables, str(path)) if like else validate(Profile, tables, str(path))
    return profile.changed(special, str(path))
