gamekit: 1
extends: monopoly_junior
name: Double Pay
about: Landing exactly on GO pays the allowance twice.

after:
  go: collect_allowance()
story:
  go: "{me} land[s] right on GO, which pays twice"
