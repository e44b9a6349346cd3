"""Plays two games side by side that one viewer cannot tell apart, and compares what they get.

What the viewer may know is judged here from the spec's `seen_by` alone, with none of the code
that makes views, logs and worlds. The two get different cards, rolls and hidden choices
wherever that judge allows it, and otherwise the same moves, until the rules show a difference.
"""

import random

import gamekit
from gamekit.model.program import WAITING
from gamekit.runtime.interpreter import Observer

_PAIRS_TRIED = 12


class Leak(AssertionError):
    pass


class Judge(Observer):
    """What a viewer at the table would see of one move."""

    def __init__(self, state, viewer, player, action):
        self.program, self.viewer = state.game._program, viewer
        self.cells, self.seen = state._cells.copy(), []
        entry = state._resolve(action, player)
        if not state.is_chance:
            is_sealed = WAITING in state._read(self.program.machinery.pending)
            self.seen.append(player if is_sealed else self.choice(player, action))
            self.seen.append(player == viewer and action)
        self.cells[1] = self
        state._origin.interpreter.traced.resume(self.cells, state._prepare(self.cells, entry))
        self.seen += [
            self.cells[noun.region.start + index]
            for noun in (*self.program.nouns.zones, *self.program.nouns.fields)
            for index in range(len(noun.region.initial))
            if self.sees(noun, index)
        ]

    def sees(self, noun, index):
        nouns = self.program.nouns
        if noun.seen_by in ("everyone", "nobody") or self.viewer is None:
            return noun.seen_by == "everyone"
        owner = index // (len(noun.region.initial) // nouns.most_players)
        if noun.scope == "seat":
            owner = self.cells[self.program.machinery.sitter.start + index]
        if noun.seen_by == "team":
            return nouns.team(owner) == nouns.team(self.viewer)
        return (owner == self.viewer) != (noun.seen_by == "others")

    def choice(self, player, action):
        """A card is picked unseen if it lies in none of the zones that the viewer sees."""
        block, nouns = self.program.actions.block(action.id), self.program.nouns
        if player == self.viewer:
            return action.key
        # A step is hidden for now, but all that is not a card is told once the move is whole.
        whole = block.steps and self.program.actions.block(block.steps.opening)
        is_card = any(domain.type is nouns.card for domain in block.domains)
        if whole and whole.seen_by == "everyone" and not is_card:
            return action.key
        if block.seen_by == "owner":
            return "in secret"
        in_sight = {
            nouns.card.keys[card]
            for zone in nouns.zones
            for index in range(len(zone.region.initial))
            if self.sees(zone, index)
            for card in self.cells[zone.region.start + index]
        }
        parts = zip(block.domains, action.choices, strict=True)
        return action.name, [
            "?" if domain.type is nouns.card and value not in in_sight else value
            for domain, value in parts
        ]

    def notice(self, site, *args):
        kind, noun = site.kind, site.detail

        def cards(zone, index):
            return self.cells[zone.region.start + index]

        def tell(*public, secret=None, audience=False):
            self.seen.append((kind, *public, secret if audience else None))

        if kind == "unveil":
            pending = self.program.machinery.pending
            answers = self.cells[pending.start : pending.start + len(pending.initial)]
            actions = self.program.actions
            tell([self.choice(n, actions[id]) for n, id in enumerate(answers) if id >= 0])
        elif kind == "take":
            tell(noun, args[0], secret=args[1], audience=self.sees(noun, args[0]))
        elif kind == "put":
            tell(noun, args[0], secret=args[1], audience=self.sees(noun[0], args[0]))
        elif kind == "move_all":
            either = self.sees(noun[0], args[0]) or self.sees(noun[1], args[1])
            tell(noun, args, len(cards(noun[0], args[0])))
            tell(secret=cards(noun[0], args[0]), audience=either)
        elif kind == "set" and self.sees(noun, args[0]):
            tell(noun, args)
        elif kind in ("look", "show") and args[1] in (-1, self.viewer):
            tell(noun, args[0], cards(noun, args[0]))
        elif (kind == "reveal" and args[3] in (-1, self.viewer)) or (
            kind == "say" and args[0] in (-1, self.viewer)
        ):
            tell(noun, args)
        elif kind == "show fact" and args[2] in (-1, self.viewer):
            piles = (
                cards(zone, n)
                for zone in self.program.nouns.zones
                for n in range(len(zone.region.initial))
            )
            tell(noun, args[1], [args[0] in each and each.index(args[0]) + 1 for each in piles])
        elif kind == "offer" and args[2] == self.viewer:
            if noun and not self.sees(noun, args[0]):
                tell(noun, args)
        elif kind in ("turn", "roll", "shuffle", "swap", "seats", "eliminate", "reverse", "end"):
            tell(noun, args)


class IndistinguishablePair:
    def __init__(self, game, viewer, players, seed):
        self.game, self.viewer, self.luck = game, viewer, random.Random(seed)
        self.pair = [game.start(players, seed=seed + n, manual_chance=True) for n in (0, 1)]
        self.logged = 0
        self.differing = 0

    def run(self, moves):
        """The number of decisions at which the two differed, and so were worth comparing."""
        while moves and not any(each.is_over for each in self.pair) and self.step():
            if not self.pair[0].is_chance or not self.pair[1].is_chance:
                self.compare()
                moves -= 1
        return self.differing

    def step(self):
        one, other = self.pair
        player = self.luck.choice(one.waiting_for or [None])
        firsts, seconds = one.legal_actions(player), other.legal_actions(player)
        site = one._origin.interpreter.site(one._cells)
        alike = [(a, seconds[seconds.index(a)]) for a in firsts if a in seconds]
        pairs = self.luck.sample(alike, min(len(alike), _PAIRS_TRIED))
        # Nothing declares the result of `random` secret, so there the two keep in step.
        if site.kind != "random" and (not pairs or self.luck.random() < 0.5):
            tries = range(_PAIRS_TRIED if not pairs else 2)
            pairs = [(self.luck.choice(firsts), self.luck.choice(seconds)) for _ in tries] + pairs
        for actions in pairs:
            moves = list(zip(self.pair, actions, strict=True))
            first, second = (Judge(s, self.viewer, player, a).seen for s, a in moves)
            if first == second:
                for state, action in moves:
                    state.apply(action, player=player)
                return True
        return False

    def compare(self):
        viewer, seed = self.viewer, self.luck.randrange(1000)
        if all(each.is_over for each in self.pair):
            # The end shows who has won and the scores, whatever they are counted from.
            return
        table = self.game._program.actions
        keys = [table[self.luck.randrange(table.size)].key, "nonsense"]
        self.differing += self.secrets(self.pair[0]) != self.secrets(self.pair[1])
        self.same("the player being waited for", lambda s: (s.waiting_for, s.to_move))
        self.same("the legal actions", lambda s: viewer is None or s.legal_actions(viewer))
        self.same("the view", lambda s: (s.view(viewer), s.decision_id))
        self.same("the text", lambda s: s.text(viewer))
        self.same("the log", lambda s: [e.to_json() for e in s.log(viewer, self.logged)])
        self.logged += len(self.pair[0].log(viewer, self.logged))
        if viewer is not None:
            self.same("a refusal", lambda s: [self.refusal(s, key) for key in keys])
        self.same("a determinized world", lambda s: self.world(s, seed))

    def same(self, what, get):
        first, second = map(get, self.pair)
        if first != second:
            raise Leak(f"{what} tells viewer {self.viewer} a secret:\n{first}\n{second}")

    def secrets(self, state):
        program = self.game._program
        nouns = (*program.nouns.zones, *program.nouns.fields)
        return [state._read(r) for r in (program.machinery.pending, *(n.region for n in nouns))]

    def refusal(self, state, key):
        try:
            state.copy().apply(key, player=self.viewer)
        except gamekit.IllegalAction as error:
            return str(error)
        return None

    def world(self, state, seed):
        world = state.determinize(self.viewer, seed=seed)
        players = range(state.num_players)
        recent = [world.log(player, max(0, self.logged - 8)) for player in players]
        return world._cells, [world.view(player) for player in players], recent


def differing_decisions(game, seeds, moves):
    """Raises `Leak`, or says how many of the comparisons were of states that really differed."""
    total = 0
    for seed in seeds:
        players = game.players[seed % len(game.players)]
        viewer = [*range(players), None][seed // 2 % (players + 1)]
        total += IndistinguishablePair(game, viewer, players, seed).run(moves)
    return total
