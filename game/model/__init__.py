"""The words that all packages share: orders, events, prompts and a side's view. Plain data."""
