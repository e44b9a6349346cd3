gamekit: 1
extends: free_parking
name: Crackdown
about: No Time Expires cards, and twice as many Officer Jones cards.

remove: [time_expires]
set:
  officer_jones: {count: 8}
