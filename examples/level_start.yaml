gamekit: 1
extends: fair_start
name: Level Start
about: For four players. Each starts with $4 more than the one before, and GO pays only $1.

set:
  late_bonus: 4
  allowance: 1
