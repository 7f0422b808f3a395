"""The utility bot: it scores candidate orders and gives the best."""
