"""The shipped specs, each compiled once for all the tests that only read them."""

import functools

import gamekit

SHIPPED = {spec.name: spec for spec in gamekit.shipped()}
loaded = functools.cache(gamekit.load)
