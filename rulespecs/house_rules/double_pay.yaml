gamekit: 1
extends: monopoly_junior
name: Double Pay
about: Landing exactly on GO pays the allowance twice.

after:
  go: collect_allowance()
display:
  texts: {go: "Collect ${allowance} to pass, or double to land.", go_to_go: Collect double pay.}
story:
  go: "{me} land[s] right on GO, which pays twice"
