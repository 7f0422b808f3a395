"""State changes that several processors and actions share. They finish at once."""
