"""The company's people, and what they own."""
