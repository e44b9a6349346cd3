gamekit: 1
extends: ../sandbox.yaml
table:
  a: {for_each: color}  # error[unknown-name] `color`: did you mean `colour`
  b: {for_each: number}  # error[unknown-name] `number`: there are
  c: {for_each: colour, start: {gren: 1}}  # error[unknown-name] `gren`: did you mean `green`
  d: {for_each: colour, start: [1, 2]}  # error[wrong-count] `d`: one for each colour
  e: {for_each: colour, type: players}  # error[wrong-type] `colour`: count the things
  f: {type: cards, seen_by: nobody}  # error[misplaced] `nobody`: in a zone
  g: [p0, p3]  # error[out-of-range] `g`: fill it in `setup`
  h: []  # error[wrong-type] `h`: needs a type
  i: {longest: 3}  # error[wrong-type] `i`: the type `numbers`
  j: {start: [1, 2, 3], longest: 2}  # error[too-big] `j`: a greater `longest`
  k: {type: number, start: [1, 2]}  # error[wrong-type] `k`: not several
  l: {for_each: colour, start: {red: -1}, min: 0}  # error[out-of-range] `l`: must be from 0
  m: {sits_out: true}  # error[misplaced] `sits_out`: only a player's
