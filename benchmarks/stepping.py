"""Loops that step a game from Python. Each returns a function that does some work and counts it."""

import random

import gamekit


def gamekit_games(name, players, count="games"):
    game = gamekit.load(name)

    def play(games):
        choice, decisions = random.Random(1).choice, 0
        for seed in range(games):
            state = game.start(players, seed=seed)
            while not state.is_over:
                state.apply(choice(state.legal_actions()))
                decisions += 1
        return games if count == "games" else decisions

    return play


def open_spiel_games(game):
    """As OpenSpiel's examples step a game, but sampling chance evenly, which these games allow."""

    def play(games):
        choice = random.Random(1).choice
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                if state.is_chance_node():
                    state.apply_action(choice(state.chance_outcomes())[0])
                else:
                    state.apply_action(choice(state.legal_actions()))
        return games

    return play


def open_spiel_games_by_a_short_cut(game):
    """Even chance can also be taken as a decision is, without fetching its probabilities."""

    def play(games):
        choice = random.Random(1).choice
        for _ in range(games):
            state = game.new_initial_state()
            while not state.is_terminal():
                state.apply_action(choice(state.legal_actions()))
        return games

    return play


def uno_decisions():
    from rlcard.games.uno import Game

    game = Game()
    game.np_random.seed(1)

    def play(games):
        choice, decisions = random.Random(1).choice, 0
        for _ in range(games):
            seen, _ = game.init_game()
            while not game.is_over():
                seen, _ = game.step(choice(seen["legal_actions"]))
                decisions += 1
        return decisions

    return play


def gamekit_copies(name, players, decisions):
    game, choice, positions = gamekit.load(name), random.Random(1).choice, []
    while len(positions) < 50:
        state = game.start(players, seed=choice(range(2**32)))
        for _ in range(decisions):
            if not state.is_over:
                state.apply(choice(state.legal_actions()))
        if not state.is_over:
            positions.append((state, choice(state.legal_actions())))

    def copy(rounds):
        for _ in range(rounds):
            for state, action in positions:
                state.copy().apply(action)
        return rounds * len(positions)

    return copy


def open_spiel_copies(game, decisions):
    choice, positions = random.Random(1).choice, []
    while len(positions) < 50:
        state, made = game.new_initial_state(), 0
        while not state.is_terminal() and (made < decisions or state.is_chance_node()):
            made += not state.is_chance_node()
            state.apply_action(choice(state.legal_actions()))
        if not state.is_terminal():
            positions.append((state, choice(state.legal_actions())))

    def copy(rounds):
        for _ in range(rounds):
            for state, action in positions:
                state.clone().apply_action(action)
        return rounds * len(positions)

    return copy
