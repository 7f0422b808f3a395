"""The campaign's screens. The rules are all in `game.campaign`."""
