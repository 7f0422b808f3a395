"""Combat: the attack that a shot, blow or explosive makes, with its modifiers."""
