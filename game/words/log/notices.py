"""The words for notices: a sentence for the log, and a few words to float over the board."""

from game.language import mark, tr
from game.language.names import state_name, thing_name, tile_name
from game.model.events import Notice, NoticeDetail, NoticeName
from game.model.view import View
from game.words.figures import figure_name

SENTENCES: dict[NoticeName | NoticeDetail, str] = {
    "afflicted": mark("{name} is {condition}"),
    "aid": mark("{name} gives first aid"),
    "ambushed": mark("{name} senses the ambush"),
    "bar": mark("{name} bars a door"),
    "blast-edge": mark("{name} ducks the blast"),
    "blocked": mark("{name} finds the way blocked"),
    "board": mark("{name} boards the {thing}"),
    "brace": mark("{name} braces its weapon"),
    "check": mark("{name} is not {condition}"),
    "concentration": mark("{name} plays on"),
    "controls": mark("{name} takes the controls of the {thing}"),
    "dent": mark("{name} only scratches it"),
    "door": mark("{name} opens a door"),
    "draw": mark("{name} draws the {thing}"),
    "drop": mark("{name} drops the {thing}"),
    "enemy-seen": mark("{name} halts as an enemy comes into sight"),
    "escaped": mark("{name} gets away"),
    "fitting": mark("{name} has its {part} damaged"),
    "flames": mark("{name} rolls out the flames"),
    "foiled": mark("{name} cannot carry out the order. {reason}"),
    "footing": mark("{name} keeps its feet"),
    "force": mark("{name} forces the bar of a door"),
    "hack": mark("{name} hacks at the {tile}"),
    "halted": mark("{name} halts"),
    "hold-lost": mark("{name} loses its hold"),
    "jolted": mark("{name} loses an action to the rough ride"),
    "knocked-down": mark("{name} is knocked down"),
    "leave": mark("{name} gets out"),
    "malfunction": mark("{name} cannot get the {thing} to fire"),
    "mend": mark("{name} regains {points}"),
    "mine-ahead": mark("{name} halts on finding a mine"),
    "mine-found": mark("{name} spots a mine"),
    "mine-laid": mark("{name} lays a {thing}"),
    "no-power": mark("{name} has no power left for the {thing}"),
    "no-retreat": mark("{name} cannot duck back from there"),
    "no-shot": mark("{name} cannot shoot. {reason}"),
    "no-spring": mark("{name} cannot spring there"),
    "noticed": mark("{name} halts on noticing something"),
    "off-path": mark("{name} has been thrown off its path"),
    "perform": mark("{name} plays {thing}: {done} of {total}"),
    "pick-up": mark("{name} picks up the {thing}"),
    "piece-ended": mark("{name} ends {thing}"),
    "pinned": mark("{name} is pinned in melee"),
    "place-taken": mark("{name} finds its place taken"),
    "plant": mark("{name} places {thing}"),
    "power-pack": mark("{name} plugs the {thing} into another power pack"),
    "prepare-launch": mark("{name} readies a {thing}: {done} of {total}"),
    "rage": mark("{name} flies into a battle rage"),
    "recovered": mark("{name} is no longer {condition}"),
    "release": mark("{name} lets go"),
    "reload": mark("{name} reloads the {thing}"),
    "revived": mark("{name} comes round"),
    "screen-down": mark("{name} loses the {thing}"),
    "search-over": mark("{name} gives up the search"),
    "ship-holds": mark("The ship takes only scorch marks"),
    "shout": mark("{name} shouts a warning"),
    "shut": mark("{name} shuts a door"),
    "spring": mark("{name} springs"),
    "stabilised": mark("{name} stops a friend's bleeding"),
    "suit-ruined": mark("{name} loses the {thing} to wear"),
    "takes-blow": mark("{name} takes the blow meant for its crew"),
    "takes-shot": mark("{name} takes the shot meant for its crew"),
    "task-done": mark("{name} finishes: {task}"),
    "too-large": mark("{name} is too large for so little gas"),
    "too-late": mark("Time runs out: {task}"),
    "weak-spot": mark("{name} finds no weak spot"),
    "work": mark("{name} works at the {part}: {done} of {total}"),
    "work-turn": mark("{name} works at the {part}: turn {done} of {total}"),
    "wrecked": mark("{name} is wrecked"),
}
"""By a notice's detail or, if it has none, its name."""
_FAILED: dict[NoticeName | NoticeDetail, str] = {
    "ambushed": mark("{name} is surprised"),
    "blast-edge": mark("{name} is caught by the blast's edge"),
    "concentration": mark("{name} loses the piece"),
    "footing": mark("{name} slips and falls"),
    "force": mark("{name} cannot force the door"),
    "pick-up": mark("{name} fumbles for the {thing}"),
    "piece-ended": mark("{name} falters in {thing}"),
    "rage": mark("{name} cannot find its rage"),
}
"""Where a failed roll changes the sentence."""


FLOATING = {
    "reload": mark("reload"),
    "aid": mark("first aid"),
    "pick-up": mark("pick up"),
    "drop": mark("dropped"),
    "plant": mark("planted"),
    "work": mark("working"),
    "task-done": mark("done!"),
    "perform": mark("playing"),
    "prepare-launch": mark("readying"),
    "mend": mark("mended"),
    "board": mark("aboard"),
    "leave": mark("out"),
    "door": mark("door"),
    "brace": mark("braced"),
    "rage": mark("rage!"),
    "shout": mark("look out!"),
    "draw": mark("draws"),
    "release": mark("lets go"),
    "spring": mark("spring"),
    "recovered": mark("recovers"),
    "malfunction": mark("jammed"),
    "screen-down": mark("screen down"),
    "suit-ruined": mark("suit ruined"),
    "wrecked": mark("wrecked"),
    "mine-found": mark("mine!"),
    "halted": mark("halt"),
    "escaped": mark("escaped"),
    "foiled": mark("foiled"),
    "failed": mark("fails"),
    "too-late": mark("too late"),
    "ship-holds": mark("ship holds"),
}
"""What rises from a figure on the board. A deed with no word here shows its condition, or else its sentence."""


def notice_text(notice: Notice, view: View, named: bool = True) -> str:
    """Unless `named`, the subject is left out, for words that float over its figure."""
    name = figure_name(view, notice.subject) if named and notice.subject is not None else ""
    if notice.text:
        return f"{name} {notice.text}" if name else notice.text
    key = notice.detail or notice.name
    failed = notice.roll is not None and not notice.roll.success
    return tr(
        _FAILED[key] if failed and key in _FAILED else SENTENCES[key],
        name=name,
        thing=tr(view.catalogue.title(notice.thing)),
        part=thing_name(notice.thing),
        condition=state_name(notice.condition) if notice.condition else "",
        task="" if notice.task is None else tr(view.map.tasks[notice.task].title),
        tile=tile_name(notice.tile) if notice.tile else "",
        done=notice.done,
        total=notice.total,
        points=notice.points,
        reason=notice.reason or "",
    ).strip()
