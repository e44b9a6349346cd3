gamekit: 1
extends: magpie.yaml
name: Bold Magpies

options:
  reward: {default: 1, min: 0, max: 3, about: Cards drawn for scaring off a magpie}

cards:
  deck:
    crown: {kind: gem, worth: 5}

set:
  magpie: {count: 8}

only_if:
  raid: victim.score >= me.score

after:
  scare: move reward cards from stock to me.hand
