"""What the utility bot works out from its view before it scores orders."""
