gamekit: 1
extends: monopoly_junior
name: Fair Start
about: Each player starts with ${late_bonus} more than the one who plays before them.

options:
  late_bonus: {default: 2, min: 0, max: 1000, about: Extra dollars for each place after the first}
after:
  setup: |
    let bonus = 0
    for p in players_from(next_player):
      _pay_late_bonus(p, bonus)
      bonus += late_bonus
rules:
  _pay_late_bonus(player, bonus): bank_pays(player, bonus)
story:
  _pay_late_bonus: "{player} get[s] ${bonus} for starting later"
