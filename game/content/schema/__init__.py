"""The typed definitions of gear, rule numbers and scenarios."""
