gamekit: 1
spaces:
  land: {hexes: 2}
  port: {links: [mill, kep]}  # error[unknown-name] `kep`: did you mean `keep`?
  mill: {links: [mill]}  # error[circular] `mill`: cannot lead to itself
  keep: {joins: [port]}  # error[wrong-count] `joins`: joins two others
turn: |
  let a = step(land_2_2, north)  # error[unknown-name] `north`: directions are `north_east`, `east`
  let b = ray(land_2_2, 3)  # error[wrong-type] `3`: a direction is needed
  let c = connected(port, mill)  # error[wrong-type] `mill`: a collection of spaces
  let d = longest_path_length(s in spaces by s)  # error[wrong-type] `s`: a number is needed
