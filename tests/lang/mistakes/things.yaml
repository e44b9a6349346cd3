gamekit: 1
extends: ../sandbox.yaml
spaces:
  florist: {kind: shpo}  # error[unknown-name] `shpo`: did you mean `shop`
  road: {count: 3}  # error[misplaced] `count`: numbered
cards:
  extras:
    euro: {kind: coin, worth: 2, count: many}  # error[unknown-name] `many`: no option
actions:
  move:  # error[reserved-name] `move`: a word of the language
