gamekit: 1
extends: landlord
name: No Auctions
about: A deed that is not bought stays with the bank.

only_if:
  auction: false
