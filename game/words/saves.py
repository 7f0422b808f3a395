"""How far a saved battle has come."""

from game.language import tr


def moment_text(turn: int) -> str:
    return tr("turn {turn}", turn=turn) if turn else tr("deployment")
