gamekit: 1
extends: monopoly_junior
name: Pink Toys
about: Two pink toys at $4 take the place of Go to Lunch.

types:
  colour: [pink]
spaces:
  dolly: {kind: toy, colour: pink, price: 4, after: go_to_lunch}
  lotso: {kind: toy, colour: pink, price: 4, after: dolly}
remove: [go_to_lunch]
