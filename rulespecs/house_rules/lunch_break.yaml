gamekit: 1
extends: monopoly_junior
name: Lunch Break
about: An owner who is at Lunch collects no rent.

only_if:
  owes_rent: toy.owner.at != lunch
display: {texts: {lunch: "While you are here, you collect no rent."}}
