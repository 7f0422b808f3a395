"""Reading and checking what makes a map a mission: goals, triggers, items, labels and exits."""
