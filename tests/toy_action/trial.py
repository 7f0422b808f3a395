"""Runs in a copy of the game that has gained the four files beside this one, and nothing else."""

from pathlib import Path

from game.tactics.actions.whistle import Whistle

from game import Direction, Order, load_record, make_bot
from game.match.scripts.reader import load_script
from game.tactics.preview.stealth import noise_preview
from game.ui.play.tools import describe_order, tool_for
from tests.arena import Arena

GRID = "a.....A ######. ######. ######."


def declared(square):
    return Arena(GRID).give("A", Whistle(square)).view("a").declared[1001].order.action


assert (declared((3, 0)), declared((6, 3))) == (Whistle((3, 0)), None), "fog"

arena = Arena(GRID).give("A", Whistle((6, 3))).reload(Path()).turn()
assert load_record(Path("save")).answers[0][0].action == Whistle((6, 3)), "records"
assert (arena["A"].position.facing, arena["A"].position.prone) == (Direction.SOUTH, True), "facing and handler"
assert Arena(GRID).refusal("A", Whistle((6, 0))), "legality"

for shrill in (False, True):
    arena = Arena("a..#...A", A={"unaware": True})
    assert noise_preview(arena.view("a"), arena["a"], Whistle((1, 0), shrill)).metres == (40 if shrill else 2)
    assert bool(arena.turn(a=Whistle((1, 0), shrill)).events("noticed")) == shrill, "noise"

arena = Arena(GRID)
view, prompt = arena.view("A"), arena.battle.prompt
for level in ("random", "veteran"):
    given = (order for seed in range(100) for order in make_bot(level, seed).decide(view, prompt))
    assert any(isinstance(order.action, Whistle) for order in given), level

assert tool_for(Whistle((3, 0))).label == describe_order(view, Order(1001, action=Whistle((3, 0)))) == "Whistle"

SIDE = '[[sides]]\nstarts = [[{}, 0]]\nsquad.units = [{{name = "{}"}}]\n'
Path("yard.toml").write_text('grid = "......"\n' + SIDE.format(0, "Ash") + SIDE.format(5, "Yew"))
Path("show.toml").write_text(
    'kind = "demo"\nmap = "yard.toml"\norders = [{turn = 1, unit = "Ash", whistle = [2, 0], shrill = true}]'
)
with load_script("show.toml").match() as match:
    while match.busy and match.battle.turn < 2:
        match.advance()
    assert Order(1, action=Whistle((2, 0), True)) in [order for answer in match.battle.answers for order in answer]
