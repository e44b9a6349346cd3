"""Plays a game at random in every way that gamekit can, to see that they agree."""

from pathlib import Path

import gamekit
from gamekit.backends.machines import RulesFault
from gamekit.cells import Layout
from gamekit.ir.build import Builder, load
from gamekit.ir.generator import Generator
from gamekit.ir.nodes import Function, rewrite
from gamekit.ir.optimise import constant_regions, optimise
from gamekit.model.nouns import BOOL
from gamekit.runtime.engines import compile_for
from gamekit.runtime.policies import Policies, bot_stream
from tests.lang.ir_walker import IrWalker

SANDBOX = Path(__file__).with_name("sandbox.yaml")


def visible_regions(program):
    """Those that a spec's meaning depends on: fields, the turn, the ending and the luck."""
    machinery = program.machinery
    own = (machinery.turn, machinery.end, machinery.won, machinery.in_game, machinery.seat)
    fields = dict.fromkeys(field.region.whole for field in program.nouns.fields)
    return [*own, *fields, *machinery.streams.values()]


def outcome(program, read):
    return [
        [list(x) if region.capacity else int(x) % 2**64 for x in read(region)]
        for region in visible_regions(program)
    ]


def _of_cells(program, cells):
    return outcome(program, lambda r: cells[r.start : r.start + len(r.initial)])


def stepped(game, players, seed, each_decision=lambda state: state):
    """The final values or the fault's Diagnostic, and the state."""
    bots, state = [Generator(seed, bot_stream(player)) for player in range(players)], None
    try:
        state = game.start(players, seed=seed)
        while not state.is_over:
            state = each_decision(state)
            actions = state.legal_actions()
            state.apply(actions[bots[state.to_move].below(len(actions))])
    except gamekit.RuleError as error:
        return error.diagnostic, state
    # Views and saves are JSON, in which True is not 1.
    others = [field.region for field in game._program.nouns.fields if field.type is not BOOL]
    for region in (*others, game._program.machinery.active):
        assert bool not in map(type, state._cells[region.start :][: len(region.initial)])
    return _of_cells(game._program, state._cells), state


def unoptimised(game, players, seed):
    try:
        return _of_cells(game._program, IrWalker(game._program, players, seed).play())
    except RulesFault as error:
        return error.fault.diagnostic()


def native_machine(program, layout, changed=lambda stmt: None):
    """Gives `play(players, seed)` and the machine. `changed` may put other code for a statement."""
    code, policies = Builder(), Policies(program, layout, ["random"])
    given = layout.add("seed", [0], given=True)
    code.emit("restore")
    policies.seed(code, load(given), program.nouns.most_players)
    code.emit("play", detail=program.main)
    code.emit("return", 0)
    main = Function("play", body=code.block)

    def unattended(stmt):
        return {"decide": policies.answer, "event": lambda _: []}.get(stmt.op, lambda _: None)(stmt)

    bodies = {
        function: rewrite(rewrite(body, changed), unattended)
        for function, body in program.bodies.items()
    }
    constants = constant_regions(program.bodies, program.layout.regions)
    bodies = optimise(bodies, [main], constants, program.machinery.stop)
    machine = compile_for("native", program, layout, bodies, [main]).machine()

    def play(players, seed):
        machine.start_from(program.first_cells(players, 0))
        machine.write(given, [seed])
        machine.run(main)

    return play, machine


def native(game, players, seed):
    program = game._program
    play, machine = native_machine(program, Layout(program.layout.regions))
    try:
        play(players, seed)
    except RulesFault as error:
        return error.fault.diagnostic()
    return outcome(program, lambda region: machine.read(region, len(region.initial)))
