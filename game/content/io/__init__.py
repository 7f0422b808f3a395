"""File input and output: paths, text, TOML and validation."""
