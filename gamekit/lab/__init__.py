"""The balance lab: plays many games, and says what they show.

A plan says what to play. Workers cut it into chunks, each of which gives a tally of exact sums.
A summary turns their total into estimates, and a report turns those into words and charts.
`strength`, `positions`, `tuning` and `ladder` are further questions, asked of the same workers.
"""

from gamekit.lab.comparison import compare
from gamekit.lab.simulation import simulate
from gamekit.lab.sweeping import sweep

__all__ = ["compare", "simulate", "sweep"]
