"""One system to a file. The turn sequences run them."""
