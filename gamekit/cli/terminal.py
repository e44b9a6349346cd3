"""The screen and the keyboard, whatever they can do: colour or none, Unicode or ASCII."""

from __future__ import annotations

import sys
import unicodedata

from rich.console import Console
from rich.text import Text

from gamekit.cli.common import shows_unicode
from gamekit.diagnostics import printable

# Wider lines than this are hard to read, however wide the window.
_WIDEST = 120
_NARROWEST = 30
_STAND_INS = str.maketrans(
    {
        **dict(zip("♣♦♥♠×·•…→←↑↓▸█░●★–—‘’“”", "CDHSx.*.><^v>#.o*--''\"\"", strict=True)),
        **dict.fromkeys("┌┐└┘├┤┬┴┼╭╮╰╯", "+"),
        "─": "-",
        "│": "|",
        "▪": ":",
    }
)


class Terminal:
    def __init__(self) -> None:
        self.console = Console(markup=False, emoji=False, highlight=False)
        self.is_unicode = shows_unicode()
        self.has_colour = bool(self.console.color_system) and not self.console.no_color
        self.has_keyboard = sys.stdin is not None and sys.stdin.isatty()

    @property
    def width(self) -> int:
        return max(_NARROWEST, min(self.console.width, _WIDEST))

    def clean(self, words: object) -> str:
        """One line that this terminal can show and will not obey."""
        line = printable(str(words).replace("\n", " ").replace("\t", " "))
        if self.is_unicode or line.isascii():
            return line
        letters = unicodedata.normalize("NFKD", line.translate(_STAND_INS))
        # Names in other scripts are worth the attempt. Signs are not.
        return "".join(
            char if char.isascii() or char.isalpha() else "?"
            for char in letters
            if not unicodedata.combining(char)
        )

    def can_show(self, sign: str) -> bool:
        return self.is_unicode or sign.translate(_STAND_INS).isascii()

    def text(self, words: object, style: str = "") -> Text:
        # A style given as a span does not spread to what is appended later.
        return Text.assemble((self.clean(words), style))

    def print(self, *parts: str | Text) -> None:
        """Each part on a line of its own, wrapped if it is too long."""
        lines = []
        for part in parts or ("",):
            text = self.text(part) if isinstance(part, str) else part
            lines += self.lines(text, self.width)
        self.console.print(Text("\n").join(lines), soft_wrap=True)

    def print_unbroken(self, line: str) -> None:
        """For a line that may be copied, such as a command."""
        self.console.print(printable(line), soft_wrap=True)

    def lines(self, text: Text, width: int) -> list[Text]:
        fits = text.cell_len <= width
        lines = [text.copy()] if fits else list(text.wrap(self.console, width, overflow="fold"))
        for line in lines:
            line.rstrip()
        return lines

    def wipe(self) -> None:
        """Clears the screen, and what has scrolled off it."""
        console = self.console
        if console.is_dumb_terminal:
            console.line(console.height * 2)
        elif console.is_terminal:
            console.clear()
            if not console.legacy_windows:
                console.file.write("\x1b[3J")
                console.file.flush()

    def ask(self, prompt: str) -> str:
        """A line from the keyboard. Raises EOFError at the end of input."""
        self.console.print(self.text(prompt, "bold"), end="", soft_wrap=True)
        line = sys.stdin.readline() if sys.stdin else ""
        if not line:
            raise EOFError
        if not self.has_keyboard:
            self.print(line.strip()[:200])
        return line.strip()
