gamekit: 1
extends: monopoly_junior.yaml
spaces: extra_toys.csv
