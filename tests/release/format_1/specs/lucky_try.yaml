gamekit: 1
extends: luck.yaml
after: {try: me.points += 1000}
