"""The one file format behind saves, replays and recorded demos."""
