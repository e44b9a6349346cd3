"""What the story says where a spec gives no sentence. `story: {default.NAME: ...}` changes one."""

import re

SLOT = re.compile(r"\{([^{}]*)\}")
PHRASES = {
    # Parts of other phrases.
    "you": "you",
    "your": "your",
    "their": "their",
    "nobody": "nobody",
    "nothing": "nothing",
    "and": "and",
    "a_card": "a card",
    "cards": "{count} cards",
    "zone": "the {zone}",
    "player_zone": "{player}'s {zone}",
    "space_zone": "the {zone} at {space}",
    "place": "card {numbers} in {zone}",
    "places": "cards {numbers} in {zone}",
    "somewhere": "a card in {zone}",
    "field": "the {field}",
    "player_field": "{player}'s {field}",
    "thing_field": "the {field} of {thing}",
    "piece": "{player}'s {piece}",
    "amount": "{amount} {field}",
    "because": "{change} ({reason})",
    # Turns and moves.
    "turn": "{player}'s turn",
    "action": "{player} choose[s] {move}",
    "move_to": "{move} to {space}",
    "secret_action": "{player} choose[s] in secret",
    "pass": "{player} pass[es]",
    "roll": "{player} roll[s] {numbers}",
    # Cards.
    "draw": "{player} draw[s] {cards}",
    "take": "{player} take[s] {cards}",
    "get": "{player} get[s] {cards}",
    "put": "{player} move[s] {cards} to {target}",
    "turn_up": "{cards} [is|are] turned up",
    "move": "{cards} [goes|go] from {source} to {target}",
    "gather": "{cards} [goes|go] to {target}",
    "deal": "{players} [is|are] dealt {cards} each",
    "deal_out": "{cards} [is|are] dealt",
    "hand_on": "{cards} change hands",
    "with_own": "{everyone}; {own}",
    "shuffle": "{zone} [is|are] shuffled",
    "reshuffle": "{source} [is|are] shuffled into {target}",
    "swap": "{first} [is|are] swapped with {second}",
    "show": "{cards} [is|are] shown",
    "show_zone": "{zone} show[s] {cards}",
    # Fields.
    "gain": "{player} gain[s] {amount}",
    "lose": "{player} lose[s] {amount}",
    "pay": "{payer} pay[s] {payee} {amount}",
    "go": "{mover} move[s] to {space}",
    "leave": "{mover} leave[s] {space}",
    "own": "{player} take[s] {space}",
    "set": "{field} [is|are] now {value}",
    "show_field": "{field} turns out to be {value}",
    "show_fact": "{fact} {value}: {cards}",
    # Players.
    "swap_seats": "{first} and {second} trade seats",
    "eliminate": "{player} [is|are] out of the game",
    "resign": "{player} resign[s]",
    "reverse": "play now goes the other way",
    "end": "the game is over: {reason}",
    "win": "{winners} win[s]",
    "draw_game": "nobody wins",
}
# What some are given besides, which only another wording would use.
FURTHER_SLOTS = {"turn": ("number",), "draw": ("source",), "turn_up": ("source", "target")}
