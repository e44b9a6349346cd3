"""`gamekit serve`"""

from __future__ import annotations

import os
import sys
import webbrowser
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from gamekit.cli.common import HouseRules, Players, Seed, Settings, read_settings, show


def command(
    spec: Annotated[
        str | None,
        typer.Argument(metavar="SPEC", help="A shipped spec's name, or a YAML file to watch."),
    ] = None,
    port: Annotated[
        int, typer.Option(metavar="N", min=0, max=65535, help="0 takes any free port.")
    ] = 8000,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Listen here, to let other machines join.")
    ] = "127.0.0.1",
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="The address that players use, behind a proxy."),
    ] = None,
    data: Annotated[
        Path | None, typer.Option(metavar="FOLDER", file_okay=False, help="Where tables are kept.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the lobby in a browser.")] = True,
    players: Players = None,
    seed: Seed = None,
    settings: Settings = None,
    house_rules: HouseRules = None,
) -> None:
    """Play any spec at a table in the browser."""
    if spec is None and (settings or house_rules or players is not None):
        raise typer.BadParameter("--set, --with and --players need a SPEC to apply to")
    if not host.strip():
        raise typer.BadParameter("give an address, such as 127.0.0.1", param_hint="--host")
    public_url = url and _origin(url)

    from gamekit.web.catalogue import Served
    from gamekit.web.server import Server

    server = Server(
        Served(spec, tuple(house_rules or ()), read_settings(settings), players, seed),
        host=host,
        port=port,
        # Links hold the port, so each port has its own tables.
        folder=lambda port: data or Path(typer.get_app_dir("gamekit"), "tables", str(port)),
        public_url=public_url,
        tell_host=lambda text: show(text, aside=True),
    )
    for diagnostic in (*server.catalogue.latest.mistakes, *server.catalogue.latest.warnings):
        show(f"{diagnostic}\n", aside=True)
    show(server.link)
    sys.stdout.flush()
    show("That link is the host's: keep it to yourself. Ctrl-C stops the server.", aside=True)
    show(f"Tables are kept in {server.store.folder}", aside=True)
    if not server.is_local:
        show("Other machines can connect, and the traffic is not encrypted.", aside=True)
    if browser and sys.stdout.isatty() and _has_desktop():
        webbrowser.open(server.link)
    server.run()


def _origin(url: str) -> str:
    try:
        parts = urlsplit(url)
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and not (parts.path.strip("/") or parts.query or parts.fragment):
            # As a browser writes it in `Origin`.
            return f"{parts.scheme}://{parts.netloc.lower().removesuffix(f':{usual_port}')}"
    except (KeyError, ValueError):
        pass
    raise typer.BadParameter("write it as https://NAME, with no path", param_hint="--url")


def _has_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser in this terminal."""
    displays = ("DISPLAY", "WAYLAND_DISPLAY")
    return sys.platform in ("win32", "darwin") or any(map(os.environ.get, displays))
