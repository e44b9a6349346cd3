gamekit: 1
extends: monopoly_junior
name: Rent Free
about: A new Chance card, which you keep until you use it to cancel one rent.

cards:
  chance_cards:
    rent_free: {do: move self from reading to me.pocket, about: Keep it to cancel one rent.}
zones:
  pocket: {each: player, seen_by: everyone}
actions:
  use_card:
    name: Use your Rent Free card
    do: move rent_free from me.pocket under chance_pile
  pay_up:
instead:
  pay_rent: |
    if me.pocket is empty or (ask me to use_card, pay_up saying "Pay ${rent(toy)}?") == pay_up:
      as_usual()
story:
  rent_free: "{me} draw[s] a Chance card to keep: {self}"
  use_card: "{me} use[s] the Rent Free card, and pay[s] nothing"
  pay_up: ""
