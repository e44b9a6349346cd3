"""What people see of a game, as data. Terminals, browsers and reports only paint it."""
