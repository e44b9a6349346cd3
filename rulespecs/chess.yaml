gamekit: 1
name: Chess
about: Attack the other king so that it has no escape.
players: {min: 2, max: 2, names: [White, Black]}
how_to_play:
  turn: Move one piece. A rival piece on the square where it stops is captured. No move may leave
    your own king attacked.
  the_pieces: A rook goes any distance along a rank or a file, a bishop along a diagonal, and a
    queen along either. A king goes one square. A knight leaps two squares one way and one across.
  pawns: A pawn goes one square forward, or two on its first move, and captures on the slant. It can
    take a pawn that has just gone two squares as though that had gone one.
  castling: If neither has moved and the squares between are empty, your king may go two squares
    towards a rook, which hops over it. It may not do so out of an attack, or across one.

types:
  piece: [pawn, knight, bishop, rook, queen, king]

spaces:
  square:
    {rows: 8, columns: 8, grid: chequered, lettered: true, state: {owner: player, piece: piece,
     may_castle: {start: false, quiet: true}, en_passant: {start: false, quiet: true}}}

player: {king_at: {type: square, quiet: true}}
table: {quiet_moves: {start: 0, quiet: true, about: Since a pawn moved or a piece was captured}}

setup: |
  for s in squares where s.row in [1, 2, 7, 8]:
    let officer = nth([rook, knight, bishop, queen, king, bishop, knight, rook], s.column)
    put(s, if s.row <= 2 then p0 else p1, if s.row in [2, 7] then pawn else officer)
    s.may_castle = s.piece == rook

turn: |
  if not mate_is_possible(s in squares where s.piece not in [none, king]): end too_little_material
  if times_stood(me) >= 3: end repetition
  if table.quiet_moves >= 100 and (can(play) or can(promote)): end fifty_moves
  if (ask me to play, promote) == none:
    if in_check(): end checkmate
    end stalemate

actions:
  play:
    name: "{origin} to {target}"
    about: Move a piece.
    choose:
      - origin in squares where origin.owner == me and not promotes(origin)
      - target in targets(origin)
    do: make_move(origin, target)
  promote:
    name: "{origin} to {target}, making a {piece}"
    about: A pawn that reaches the last rank becomes a queen, a rook, a bishop or a knight.
    choose:
      - origin in row_spaces(rank(7)) where origin.owner == me and promotes(origin)
      - target in targets(origin)
      - piece in [queen, rook, bishop, knight]
    do: |
      make_move(origin, target)
      target.piece = piece

rules:
  rank(n): if me == p0 then n else 9 - n
  forward(turns): turned(if me == p0 then north else south, turns)
  promotes(square): square.piece == pawn and square.row == rank(7)
  slides(piece, direction way): |
    piece == queen or piece == (if way in [north, east, south, west] then rook else bishop)
  leap(square, direction way): step(step(square, way), turned(way, 1))
  is_rival(square, piece): square != none and square.piece == piece and square.owner != me
  first_met(square, direction way): first(s in ray(square, way) where s.owner != none)
  reach(square): |
    let found = []
    if square.piece == pawn:
      let next = step(square, forward(0))
      found = s in neighbours(next) where s.row == next.row and (s.owner != none or s.en_passant)
      if next.owner == none:
        found += [next]
        found += s in [step(next, forward(0))] where square.row == rank(2) and s.owner == none
    for way in directions where square.piece != pawn:
      if square.piece == knight:
        found += [leap(square, way)]
      elif square.piece == king:
        found += [step(square, way), if can_castle(way) then step(square, way, 2) else none]
      elif slides(square.piece, way):
        found += ray(square, way, s in squares where s.owner == none)
    return s in found where s != none and s.owner != me
  # A piece that shields nothing can go anywhere, so most moves need not be tried.
  targets(square): |
    let is_free = square.piece != king and not would(put(square, none, none), in_check())
    return (s in reach(square)
            where (is_free and not s.en_passant) or not would(shift(square, s), in_check()))
  in_check: is_attacked(me.king_at)
  can_castle(direction way): |
    let s = if way in [east, west] then first_met(me.king_at, way) else none
    return (s != none and s.owner == me and s.may_castle
            and not in_check() and not is_attacked(step(me.king_at, way)))
  is_attacked(square): |
    for way in directions:
      let s = first_met(square, way)
      if is_rival(leap(square, way), knight): return true
      if s != none and s.owner != me and (slides(s.piece, way) or s == step(square, way) and (
         s.piece == king or s.piece == pawn and way in [forward(-1), forward(1)])): return true
    return false
  put(square, player, piece): |
    square.owner = player
    square.piece = piece
    if piece == king: player.king_at = square
  shift(square origin, square target): |
    if target.en_passant and origin.piece == pawn: put(step(target, forward(4)), none, none)
    put(target, me, origin.piece)
    put(origin, none, none)
  make_move(square origin, square target): |
    let piece = origin.piece
    table.quiet_moves = if piece == pawn or target.owner != none then 0 else table.quiet_moves + 1
    shift(origin, target)
    if piece == king and abs(target.column - origin.column) == 2:
      let way = if target.column == 7 then east else west
      shift(first_met(target, way), step(origin, way))
    for s in squares where s.may_castle or s.en_passant:
      s.may_castle = s.may_castle and s not in [origin, target] and (piece != king or s.owner != me)
      s.en_passant = false
    if piece == pawn and abs(target.row - origin.row) == 2:
      let can_be_taken = any(is_rival(step(target, way), pawn) for way in [east, west])
      step(origin, forward(0)).en_passant = can_be_taken
  # With these on the board, besides the kings. Bishops alone must stand on both colours.
  mate_is_possible(squares held): |
    if any(s.piece != bishop for s in held): return count(held) > 1 or first(held).piece != knight
    return count(distinct((s.row + s.column) % 2 for s in held)) > 1
  worth(piece): nth([0, 1, 3, 3, 5, 9, 0], position(piece) + 1)

ends:
  checkmate: {winners: opponents, about: A player whose king is attacked and who has no move loses.}
  stalemate: {winners: none, about: "If they have no move but are not attacked, it is a draw."}
  repetition: {winners: none, about: The same position for a third time is a draw.}
  fifty_moves: {winners: none, about: So are fifty moves each with no capture and no pawn moved.}
  too_little_material: {winners: none, about: So is a board on which nobody could be mated.}

invariants:
  kings_stay: all(p.king_at.piece == king and p.king_at.owner == p for p in players)

metrics: {material: sum(worth(s.piece) for s in squares where s.owner == me)}

strategies:
  sensible:
    about: Takes the most that it can, pushes pawns, and keeps off attacked squares
    play: |
      2 * worth(target.piece) + (if origin.piece == pawn then 1 else 0)
      - (if would(shift(origin, target), is_attacked(target)) then 2 * worth(origin.piece) else 0)
    promote: if piece == queen then 16 else -1

display:
  symbols: {king: ♚, queen: ♛, rook: ♜, bishop: ♝, knight: ♞, pawn: ♟}

story:
  play: >
    {me} {if origin.piece == king and abs(target.column - origin.column) == 2 then "castle[s]"
    else if target.owner == none then "move[s] the {origin.piece} from {origin} to {target}"
    else "take[s] the {target.piece} on {target} with the {origin.piece} from {origin}"}
  promote: "{me} move[s] the pawn from {origin} to {target}, where it becomes a {piece}"
  checkmate: "{me} [is|are] checkmated"
  stalemate: "{me} [has|have] no move, but [is|are] not in check"
