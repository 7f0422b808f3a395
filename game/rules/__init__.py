"""Rules: dice, exact distributions and the three rulebooks. Pure."""
