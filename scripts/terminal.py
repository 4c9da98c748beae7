"""The real binary on a pseudo-terminal, and pictures of its screen.

Needs `pip install pyte pillow`, and the DejaVu Sans Mono font.
"""

import contextlib
import functools
import os
import pty
import select
import subprocess
import tempfile
import termios
from pathlib import Path

import pyte
from PIL import Image, ImageDraw, ImageFont

ROOT = Path(__file__).resolve().parent.parent
CELL = (10, 20)
FRAME_ENDS = b"\x1b[?2026l"
KEYS = {"Enter": "\r", "Esc": "\x1b", "Backspace": "\x7f", "Tab": "\t"}
# The rows of a cell that each block fills. A font's own blocks leave seams.
BLOCKS = {"█": (0, 20), "▀": (0, 10), "▄": (10, 20)}


class Terminal:
    """Each input gives the frames that it brought, once the game has come to rest."""

    def __init__(self, master, size):
        self.master = master
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)

    def frames(self, rest=0.4):
        frames, pending = [], b""
        while select.select([self.master], [], [], rest if frames and not pending else 30)[0]:
            *whole, pending = (pending + os.read(self.master, 1 << 16)).split(FRAME_ENDS)
            for frame in whole:
                self.stream.feed(frame)
                frames.append(self.cells())
        if not frames:
            raise SystemExit("the game did not answer:\n" + self.text())
        return frames

    def press(self, key, rest=0.4):
        os.write(self.master, KEYS.get(key, key).encode())
        return self.frames(rest)

    def cells(self):
        return [[self.screen.buffer[y][x] for x in range(self.screen.columns)] for y in range(self.screen.lines)]

    def text(self):
        return "\n".join(self.screen.display)


@contextlib.contextmanager
def running(binary, arguments, size, colour=True, settings="()"):
    master, slave = pty.openpty()
    termios.tcsetwinsize(slave, size[::-1])
    with tempfile.TemporaryDirectory() as saves:
        Path(saves, "settings.ron").write_text(settings)
        env = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "DUSKWALK_SAVES": saves}
        env |= {"COLORTERM": "truecolor"} if colour else {"NO_COLOR": "1"}
        game = subprocess.Popen([binary, *arguments], stdin=slave, stdout=slave, env=env, start_new_session=True)
        try:
            terminal = Terminal(master, size)
            terminal.frames()
            yield terminal
        finally:
            game.kill()
            game.wait()
            os.close(master)
            os.close(slave)


@functools.cache
def font(bold=False, size=16.6):
    return ImageFont.truetype("DejaVuSansMono-Bold.ttf" if bold else "DejaVuSansMono.ttf", size)


@functools.cache
def tile(cell):
    ink = "#d0d0d0" if cell.fg == "default" else "#" + cell.fg
    ground = "#000000" if cell.bg == "default" else "#" + cell.bg
    if cell.reverse:
        ink, ground = ground, ink
    image = Image.new("RGB", CELL, ground)
    if cell.data in BLOCKS:
        top, bottom = BLOCKS[cell.data]
        image.paste(ink, (0, top, CELL[0], bottom))
    else:
        # The bold face lacks some of the signs.
        ImageDraw.Draw(image).text((0, 0), cell.data, ink, font(cell.bold and cell.data < "\u2500"))
    if cell.underscore:
        image.paste(ink, (0, CELL[1] - 2, CELL[0], CELL[1] - 1))
    return image


def picture(cells):
    image = Image.new("RGB", (CELL[0] * len(cells[0]), CELL[1] * len(cells)))
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            image.paste(tile(cell), (CELL[0] * x, CELL[1] * y))
    return image
