"""The balance lab: plays many games, and says what they show.

plans      what to play, checked        workers   chunks on threads, processes or an executor
chunks     plays some games of a plan   tallies   exact totals, which add up in any order
summary    totals as estimates          reports   estimates as words, tables and charts
"""

from gamekit.lab.simulation import simulate

__all__ = ["simulate"]
