"""Works out what a viewer can tell from the rules, and deals worlds that fit.

`replay` says what the viewer saw of each move. `execution` runs the move's IR with a variable for
each unseen card, roll and answer, and finds the tests on them that give just those sights.
`unknowns` keeps the variables and tests small, `solver` gives them values, and `determinize`
makes a state of those. Whatever is too hard to follow is forgotten, so the truth stays possible.
"""
