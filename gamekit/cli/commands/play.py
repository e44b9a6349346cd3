"""`gamekit play`: people and bots at one keyboard."""

from __future__ import annotations

import secrets
from pathlib import Path
from typing import Annotated

import typer

import gamekit
from gamekit.cli import common
from gamekit.cli.playing import seats as seating
from gamekit.cli.playing.screen import Quit
from gamekit.cli.playing.session import Session
from gamekit.cli.save_files import is_taken, open_save

# Short enough to read out and type again.
_FRESH_SEEDS = 10**9


def command(
    spec: Annotated[
        str | None, typer.Argument(metavar="SPEC", help="A shipped spec's name, or a YAML file.")
    ] = None,
    players: common.Players = None,
    bots: Annotated[
        str | None,
        typer.Option(
            metavar="A,B",
            help="Who plays, in order: `person` or a bot. The last name fills the other seats.",
            show_default=",".join(seating.DEFAULT),
        ),
    ] = None,
    seed: common.Seed = None,
    settings: common.Settings = None,
    house_rules: common.HouseRules = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the game saved in this new file.")
    ] = None,
    resume: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Go on with a saved game.")
    ] = None,
    trace: common.Trace = False,
    ask_always: Annotated[
        bool, typer.Option("--ask-always", help="Ask a person even when they can only pass.")
    ] = False,
    as_json: common.Json = False,
) -> None:
    """Play a game in the terminal, with people and bots in any mix."""
    names = seating.read_seats(bots) if bots is not None else []
    if save and is_taken(save) and not (resume and resume.exists() and save.samefile(resume)):
        message = f"{save} already exists. Go on with it by --resume, or choose another name"
        raise typer.BadParameter(message, param_hint="--save")
    if resume:
        if spec or settings or house_rules or players is not None or seed is not None:
            message = "a save has its own SPEC, --players, --seed, --set and --with"
            raise typer.BadParameter(message, param_hint="--resume")
        state, saved_names = open_save(resume)
        names = names or saved_names
    elif spec:
        game = common.load_game(spec, settings, house_rules)
        if players is None and len(names) > 1:
            players = max(len(names), game.players[0])
        state = game.start(players, seed=secrets.randbelow(_FRESH_SEEDS) if seed is None else seed)
    else:
        raise typer.BadParameter("name a game (`gamekit list` shows them), or --resume a save")
    seats = seating.fill_seats(names or seating.DEFAULT[: state.num_players], state.num_players)
    if as_json and seating.PERSON in seats:
        raise typer.BadParameter("it needs a table of bots: add --bots random", param_hint="--json")
    session = Session(state, seats, save=save or resume, trace=trace, ask_always=ask_always)
    if save:
        session.save()
    if resume:
        session.screen.skip_the_past(state)
    try:
        (_play_for_json if as_json else _play_on_screen)(session)
    except gamekit.RuleError as error:
        _explain_fault(session, error)
        raise


def _play_for_json(session: Session) -> None:
    moves: list[dict[str, object]] = []
    try:
        session.play(lambda player, key: moves.append({"player": player, "action": key}))
    finally:
        session.save()
    state = session.state
    common.show_json(
        {
            "game": state.game.name,
            "players": state.num_players,
            "bots": session.seats,
            "seed": str(session.seed),
            "turns": state.turn,
            "decisions": len(moves),
            "end_reason": state.end_reason,
            "winners": state.winners,
            "scores": state.scores,
            "moves": moves,
        }
    )


def _play_on_screen(session: Session) -> None:
    screen, terminal, code = session.screen, session.terminal, 0
    if about := session.styles.looks["about"]:
        terminal.print(about.strip())
    try:
        if screen.people:
            terminal.print(terminal.text("Type a move's number, `rules` or `help`.", "dim"))
            session.play()
        else:
            session.play(lambda *_: screen.tell(session.state))
            screen.tell(session.state)
    except Quit:
        pass
    except EOFError:
        terminal.print()
    except KeyboardInterrupt:
        terminal.print()
        code = common.INTERRUPTED
    finally:
        screen.make_public(session.state)
        is_saved = session.keep_saved()
    state = session.state
    if state.is_over:
        screen.draw(state)
    else:
        terminal.print(f"Left at turn {state.turn}." if state.turn else "Left during the setup.")
    terminal.print(terminal.text(f"Seed {session.seed}", "dim"))
    if session.path and is_saved:
        way = "See it again: gamekit replay" if state.is_over else "Go on: gamekit play --resume"
        terminal.print_unbroken(f"Saved. {way} {common.shell_word(session.path)}")
    raise typer.Exit(code if is_saved else 1)


def _explain_fault(session: Session, error: gamekit.RuleError) -> None:
    where = f"on turn {session.state.turn} of the game with seed {session.seed}"
    common.show(f"The rules went wrong {where}.", aside=True)
    if session.path:
        common.show(f"{session.path} holds the game up to the move before.", aside=True)
    elif session.screen.people:
        moves = "; ".join(move["action"] for move in error.reproduction.get("moves", ()))
        common.show(f"The moves were: {moves}", aside=True)
