gamekit: 1
spaces: {gate: }
kinds:
  unit: {state: {at: gate}}
pieces:
  scout: {kind: unit, each: player}
cards:
  deck:
    flag:
      while_in:
        hand:
          after:
            unit: say "hello"  # error[unknown-name] `unit`: there is no rule, action, kind, card or space
zones:
  hand: {each: player, holds: deck, seen_by: everyone}
turn: ask me to pass
