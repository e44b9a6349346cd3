gamekit: 1
name: Go Fish
about: Ask for ranks that you hold, and collect books of four. The most books win.
players: {min: 2, max: 5, default: 3}

cards: {deck: standard_52}

player:
  last_asked_for: {type: rank, quiet: true, about: What an attentive listener remembers}

zones:
  pond: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, seen_by: owner}
  books: {each: player, seen_by: everyone}

setup: |
  let hand_size = if player_count <= 3 then 7 else 5
  move hand_size cards from pond to each hand
  for player in players:
    lay_down_books(player)

# With no cards and an empty pond there is nothing to ask for, and the turn goes by.
turn: ask me to request

turn_end: |
  lay_down_books(me)
  for player in players_from(me) where player.hand is empty:
    move 1 card from pond to player.hand

actions:
  request:
    name: Ask {opponent} for {rank}
    choose:
      - opponent in opponents where opponent.hand is not empty
      - rank in ranks where any(of_rank(me.hand, rank))
    do: |
      me.last_asked_for = rank
      let catch = of_rank(opponent.hand, rank)
      if catch is empty:
        say "{opponent} says: Go fish!"
        go_fish(rank)
      else:
        reveal(catch)
        move catch from opponent.hand to me.hand
        go_again()

rules:
  of_rank(cards, rank): card in cards where card.rank == rank

  go_fish(rank wanted): |
    let fish = pond.top
    move fish from pond to me.hand
    if fish != none and fish.rank == wanted:
      reveal(fish)
      go_again()

  go_again(): next_player = me

  lay_down_books(player): |
    for rank in ranks where count(of_rank(player.hand, rank)) == 4:
      move of_rank(player.hand, rank) from player.hand to player.books

score: count(me.books) / 4

ends:
  all_books_made: {when: sum(player.score for player in players) == 13}

invariants:
  books_are_whole: all(count(of_rank(me.books, rank)) in [0, 4] for rank in ranks)
  no_book_is_held_back: all(count(of_rank(me.hand, rank)) < 4 for rank in ranks)
  empty_hands_are_refilled: pond is empty or all(player.hand is not empty for player in players)

metrics:
  books_made: me.score

strategies:
  listener:
    about: Asks for what an opponent last asked for, and otherwise avoids repeating itself
    request: |
      if rank == me.last_asked_for then 0
      else if rank == opponent.last_asked_for then 2
      else 1
