"""Twists and side goals. Each map draws one, which adds its own words to the briefing."""

from collections.abc import Callable

from game.content.maps.box import Box
from game.content.maps.generator.config import CONFIG, TwistConfig
from game.content.maps.generator.draft import Draft
from game.grid.geometry import Square


def _detour(draft: Draft) -> Square:
    """A block's place for loot, off the straight way."""
    site = draft.site
    out, back = (site.distances(site.region(box)) for box in (draft.starts[0], Box(*draft.centre, *draft.centre)))
    walk = site.steps(back, draft.starts[0])
    within = [0, 0]
    for index, extra in enumerate(CONFIG.detour):
        for steps in range(walk + extra):
            within[index] |= out.within(steps) & back.within(walk + extra - steps)
    aside = ~out.within(walk // 3) & ~site.region(site.ground.heart.box)
    detours, loot = within[1] & ~within[0] & aside, site.marked("loot")
    square = site.pick(detours & loot, within[1] & aside & loot, detours, aside)
    parts = (part for part in site.ground.parts if part.box.overlaps(Box(*square, *square)))
    draft.places["hideout"] = draft.text(
        next((p.block.phrase for p in parts if p.marked("loot")), CONFIG.words["open"])
    )
    return square


def _clock(draft: Draft, config: TwistConfig) -> None:
    """The draft already has fewer turns."""
    warning = {"say": draft.words("last-call", left=CONFIG.last_call)}
    draft.add("triggers", when={"turn": draft.turns - CONFIG.last_call + 1}, do=[warning])
    draft.brief(config.briefings)


def _relief(draft: Draft, config: TwistConfig) -> None:
    """The last wave is a larger one, and out of doors it drives."""
    wave = draft.waves[-1]
    wave.say["say"] = draft.words("column-here", **wave.places)
    wave.squad["units"] += draft.forces.enemies(0 if draft.request.enemies else config.count)
    if not draft.setting.ship:
        wave.squad["vehicles"] = [CONFIG.column_vehicle]
    draft.brief(config.briefings, **wave.places)


def _partisans(draft: Draft, config: TwistConfig) -> None:
    units = draft.forces.friends(config.count, (CONFIG.partisan,))
    draft.brief(config.briefings, **draft.add_wave({"turn": config.turn}, units, "partisans", side=1).places)


def _storm(draft: Draft, _: TwistConfig) -> None:
    storm = CONFIG.storms[draft.setting.storm]
    metres = min(storm.visibility, draft.site.visibility or storm.visibility)
    draft.header |= {"weather": storm.weather, "visibility": metres}
    draft.briefing.append(draft.text(storm.briefing, metres=metres))


def _cache(draft: Draft, config: TwistConfig) -> None:
    """Rivals get one each."""
    site, square = draft.site, _detour(draft)
    loot = site.chance.pick(CONFIG.loot)
    for at in [square] if draft.config.sides else [square, site.opposite(Box(*square, *square)).middle]:
        draft.add("items", gear=loot["gear"], count=loot["count"], at=list(at), hidden=False)
        draft.label(draft.words("cache"), (at[0], at[1] - 1))
    draft.brief(config.briefings, loot=draft.text(loot["phrase"]))


def _prisoner(draft: Draft, config: TwistConfig) -> None:
    square, name = _detour(draft), draft.request.prisoner or draft.surname()
    draft.add("units", name=name, **CONFIG.partisan, side=1, at=list(square), captive=True)
    title = draft.title(CONFIG.words["free"], prisoner=name)
    draft.add("goals", kind="rescue", name="prisoner", title=title, side=1, unit=name, optional=True)
    draft.brief(config.briefings, prisoner=name)


def _radio(draft: Draft, config: TwistConfig) -> None:
    """A console, from which the last wave can be sent elsewhere."""
    wave, title = draft.waves[-1], draft.words("radio")
    draft.add("tasks", object="console", title=title, side=1, at=list(_detour(draft)))
    draft.add("goals", kind="tasks", name="radio", title=title, side=1, task=title, optional=True)
    # A wave that is already marked on the board is a promise.
    draft.add("triggers", when={"turn": wave.places["turn"] - 1}, do=[{"set": "marked"}])
    diverted = [{"set": "diverted"}, {"say": draft.words("diverted", **wave.places)}]
    draft.add("triggers", when={"task": title}, unless="marked", do=diverted)
    wave.trigger["unless"] = "diverted"
    draft.brief(config.briefings, deadline=wave.places["turn"] - 2, **wave.places)


_TWISTS: dict[str, Callable[[Draft, TwistConfig], None]] = {
    "clock": _clock,
    "relief": _relief,
    "partisans": _partisans,
    "storm": _storm,
    "cache": _cache,
    "prisoner": _prisoner,
    "radio": _radio,
}


def add_twists(draft: Draft) -> None:
    for name in draft.twists:
        _TWISTS[name](draft, CONFIG.twists[name])
