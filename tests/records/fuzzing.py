"""Seeded damage to records and scripts, and all that a player might then do with them."""

import copy
import json
import random
import re
from contextlib import suppress

from game.content.errors import ContentError
from game.match import Match, load_script
from game.records import Playback, battle_report, read_record, verify

_ODD = (None, True, -1, 0, 1, 2, 7, 255, 10**6, 10**40, 1.5, "", "x", "../x.py", "\x1b[2J", [], [0], [[0, 0]], {})
_ODD_TOML = ("-1", "0", "1", "3", "99999", "1e99", "nan", "true", '""', '"Ash"', '"x.py"', "[]", "[0, 0]", "[999, 1]",
             "[[1, 1]]", "{}", "1979-05-27", '["Ash", 2]', '"\\u0000"', '"/dev/zero"', '"."')  # fmt: skip
_SLICES = 150


def slots_of(holder):
    for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
        yield holder, key
        if isinstance(value, dict | list):
            yield from slots_of(value)


def mutated_record(text, seed):
    chance, data = random.Random(seed), json.loads(text)
    if chance.random() < 0.05:
        start = chance.randrange(len(text))
        return text[:start] + chance.randbytes(chance.randrange(3)) + text[start + chance.choice((0, 1, 40, 10**9)) :]
    scenario, segment = data["scenario"], data["segments"][0]
    parts = [{"heading": data["seats"], "rest": data["watched"]}, scenario["field"], scenario, segment["orders"], data]
    slots = list(slots_of(chance.choice([*parts, *[segment["events"]] * 5])))
    for holder, key in chance.sample(slots, chance.choice((1, 1, 2))):
        with suppress(LookupError):
            mutate(holder, key, slots, chance)
    return json.dumps(data).encode()


def mutate(holder, key, slots, chance, odd=_ODD):
    """Mostly with a value of the right type, which gets past the first checks."""
    value, roll = holder[key], chance.random()
    if roll < 0.1:
        del holder[key]
    elif roll < 0.3:
        holder[key] = copy.deepcopy(chance.choice(odd))
    elif type(value) is int:
        holder[key] = chance.choice((value + 1, value - 1, -value, 0, value * 10, chance.randrange(20)))
    elif type(value) is bool:
        holder[key] = not value
    else:
        alike = [other[place] for other, place in slots if place == key or type(key) is type(place) is int]
        holder[key] = copy.deepcopy(chance.choice(alike))


def try_record(data):
    """Whether it was accepted. Anything but ContentError is a fault."""
    try:
        record = read_record(data, "mutant.json")
    except ContentError as error:
        assert all(fault.file and fault.cause for fault in error.faults)
        return False
    timeline = Playback(record)
    for side in (None, *range(len(record.seats))):
        timeline.view(timeline.end, side)
    battle_report(record)
    verify(record)
    with suppress(ContentError), Match.resume(timeline.from_here(timeline.end)) as match:
        _play_a_little(match)
    return True


def mutated_script(text, seed):
    chance, lines = random.Random(seed), text.splitlines()
    settings = [index for index, line in enumerate(lines) if re.match(r"\w+ = ", line)]
    for index in chance.sample(settings, chance.choice((1, 1, 2))):
        (key, value), (other_key, other_value) = (lines[n].split(" = ", 1) for n in (index, chance.choice(settings)))
        lines[index] = chance.choice(
            (
                f"{key} = {chance.choice(_ODD_TOML)}",
                f"{key} = {other_value}",
                f"{other_key} = {value}",
                f"{key} = {value}\n{other_key} = {other_value}",
                f"{key} = " + re.sub(r"\d+", lambda _: str(chance.randrange(25)), value, count=1),
                f"{key} = {value[: chance.randrange(len(value))]}",
                f"# {key} = {value}",
            )
        )
        settings.remove(index)
    return "\n".join(lines)


def try_script(path):
    """Whether it was accepted. Anything but ContentError is a fault."""
    try:
        script = load_script(path)
    except ContentError as error:
        assert all(fault.cause for fault in error.faults)
        return False
    with script.match() as match:
        _play_a_little(match)
        assert all(cue.position < len(match.battle.journal) for cue in match.cues)
    return True


def _play_a_little(match):
    for _ in range(_SLICES):
        if match.waiting:
            match.hand_over(match.waiting.side)
        match.advance()
