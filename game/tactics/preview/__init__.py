"""Previews: the odds of an order before it is given."""
