gamekit: 1
extends: landlord
name: No Rent from Jail
about: An owner who is in jail collects no rent.

only_if:
  pay_rent: not deed.owner.jailed
