"""The shipped specs, each compiled once for all the tests that only read them."""

import functools

import gamekit

SHIPPED = {spec.name: spec for spec in gamekit.shipped()}
loaded = functools.cache(gamekit.load)
# Texts for players may add this much to the lines of the rules.
WITH_WORDS = 1.07
