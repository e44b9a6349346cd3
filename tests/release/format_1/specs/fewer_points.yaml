# A variant that reaches what an entry makes.
gamekit: 1
extends: points.yaml
set: {point_3: {name: Third}}
remove: [point_12]
story: {default.you: ""}
before: {turn: "choose n in 1 to 2"}
display: {board: row}
