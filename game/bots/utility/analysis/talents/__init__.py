"""What talents are worth to a bot: its own, and the marks that it must answer."""
