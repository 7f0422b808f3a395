"""Movement: routes and their costs, on foot and in vehicles."""
