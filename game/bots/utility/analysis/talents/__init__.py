"""What talents are worth to a bot: its own, and the marks and shields that it must answer."""
