"""What each kind of action does. `processors/action.py` picks the handler."""
