gamekit: 1
name: Leduc poker
about: One card each and one shared, with two rounds of betting.
players: 2
cards:
  deck: {card: {numbered: 3, count: 2}}
zones:
  stock: {holds: deck, shuffled: true, seen_by: nobody}
  hand: {each: player, ordered: true, seen_by: owner}
  shared: {ordered: true, seen_by: everyone}
table: {raises: 0}
player: {staked: 1}
setup: move 1 card from stock to each hand
turn: |
  betting(2)
  move 1 card from stock to shared
  betting(4)
  end showdown
actions:
  call: me.staked = left_of(me).staked
  raise(number size):
    when: table.raises < 2
    do: |
      me.staked = left_of(me).staked + size
      table.raises += 1
  fold:
    when: me.staked < left_of(me).staked
    do: end folded
rules:
  betting(number size): |
    table.raises = 0
    let speaker = p1
    ask p0 to call, raise(size)
    while (ask speaker to fold, call, raise(size)) == raise:
      speaker = left_of(speaker)
  strength(player): player.hand.top.number + (if player.hand.top == shared.top then 10 else 0)
ends:
  folded: {winners: left_of(me)}
  showdown: {winners: leaders(p in players by strength(p))}
