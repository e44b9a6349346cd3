gamekit: 1
extends: luck.yaml
after: {try: me.points += 10000}
