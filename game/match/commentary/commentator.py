"""The commentator: chooses a few incidents, and puts them in words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from game.language import tr
from game.match.commentary.incidents import CONFIG, LIMITS, Facts, Incident
from game.match.cues import reading_seconds


class Remark(NamedTuple):
    incident: Incident
    text: str


class Commentator:
    def __init__(self, seed: int) -> None:
        """`seed` picks the line that each kind of incident starts with. No line is used twice."""
        self._seed = seed
        self._told = Counter[str]()
        self._last_aside: dict[tuple[object, str], object] = {}

    def on_turn(self, incidents: Iterable[Incident], captioned: Sequence[int] = ()) -> list[Remark]:
        """`captioned` are the positions of a script's captions in this turn. They use up its share of remarks."""
        free = [each for each in incidents if not any(each.start <= place < each.end for place in captioned)]
        remarks: list[Remark] = []
        while (free := self._fresh(free)) and len(remarks) + len(captioned) < LIMITS["remarks_a_turn"]:
            best = max(free, key=self._interest)
            if self._interest(best) < LIMITS["second_weight" if remarks or captioned else "first_weight"]:
                break
            remarks.append(self._remark(best))
            free = [each for each in free if not each.overlaps(best)]
        return sorted(remarks, key=lambda remark: remark.incident.start)

    def highlights(self, incidents: Sequence[Incident], seconds: float) -> list[Remark]:
        """The decisive incident and the best of the others, as many as can be shown in about so many seconds."""
        free = [each for each in incidents if CONFIG[each.kind].get("highlight", True)]
        remarks, best = list[Remark](), decisive(incidents)
        while free := self._fresh(free):
            best = best or max(free, key=self._interest)
            remark = self._remark(best)
            seconds -= reading_seconds(remark.text) + LIMITS["clip_seconds"] + best.falls * LIMITS["fall_seconds"]
            if seconds < 0 and remarks:
                break
            remarks.append(remark)
            free, best = [each for each in free if not each.overlaps(best)], None
        return sorted(remarks, key=lambda remark: remark.incident.start)

    def aside(self, outlook: Iterable[Incident]) -> Remark | None:
        """The best of a turn's outlook. What a side is trying to do is told only when that has changed."""
        news = [each for each in self._fresh(outlook) if self._last_aside.get(_topic(each)) != _gist(each)]
        if not news:
            return None
        best = max(news, key=self._interest)
        self._last_aside[_topic(best)] = _gist(best)
        return self._remark(best)

    def _fresh(self, incidents: Iterable[Incident]) -> list[Incident]:
        """Those for which a line is left."""
        return [each for each in incidents if self._told[each.kind] < len(CONFIG[each.kind]["lines"])]

    def _interest(self, incident: Incident) -> float:
        """A kind of incident is worth less each time that it is told."""
        return incident.weight - LIMITS["repeat_penalty"] * self._told[incident.kind]

    def _remark(self, incident: Incident) -> Remark:
        lines = CONFIG[incident.kind]["lines"]
        line = lines[(self._seed + self._told[incident.kind]) % len(lines)]
        self._told[incident.kind] += 1
        return Remark(incident, _filled(line, incident.facts))


def _topic(incident: Incident) -> tuple[object, str]:
    return incident.facts.get("team"), "intent" if "place" in incident.facts else incident.kind


def _gist(incident: Incident) -> object:
    return incident.kind, incident.facts.get("place", incident.facts)


def _filled(line: str, facts: Facts) -> str:
    """The unit that it is about is followed by its side, unless the line names that anyway."""
    subject = next((key for key in ("attacker", "unit", "target") if key in facts), None)
    if subject and "side" in facts and not (subject == "target" and "{team}" in line):
        facts = facts | {subject: f"{facts[subject]} ({facts['side']})"}
    return tr(line, **facts)


def decisive(incidents: Sequence[Incident]) -> Incident | None:
    """From the last turn that has either: the last deed of a kind that ends battles, or else the last fall."""

    def decides(incident: Incident) -> bool:
        return bool(CONFIG[incident.kind].get("decides"))

    deciding = (each for each in incidents if each.falls or decides(each))
    return max(deciding, key=lambda each: (each.turn, decides(each), each.start, each.weight), default=None)
