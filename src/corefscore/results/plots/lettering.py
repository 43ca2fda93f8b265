"""Users' names in a figure: in fonts that have their letters, and cut to fit yet kept distinct."""

import os
import re
import textwrap
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

import matplotlib
from matplotlib.font_manager import FontProperties, findfont, fontManager
from matplotlib.ft2font import FT2Font
from matplotlib.textpath import text_to_path

from corefscore.results.plots.style import TYPE_SIZE
from corefscore.support.messages import printable

_USUAL_FONT = "DejaVu Sans"
_POINTS_PER_INCH = 72
_ELLIPSIS = "…"
_LONGEST_NAME = 1000
_NOT_IN_XML = "\ufffe\uffff"
_SHARED_LETTERS_KEPT = 15


class _PathWrapper(textwrap.TextWrapper):
    """Breaks a line at a space, or after a mark that divides a file's name."""

    wordsep_re = re.compile(r"(\s+|[^\s/_-]*[/_-]+)")


class Lettering:
    """For one figure, within `own_style`. Fit the names before making what shows them."""

    def __init__(self, *, embeds_fonts: bool) -> None:
        self._embeds_fonts = embeds_fonts
        self._fonts = [_USUAL_FONT]
        self._use_fonts()

    def fit(self, names: Sequence[str], inches: float, lines: int = 2) -> list[str]:
        """Each name in at most so many lines of that width. Different names stay different."""
        texts = ["".join(map(self._drawable, printable(name))) for name in names]
        fitted = [self._cut(text, inches, lines) for text in texts]
        for label, count in Counter(fitted).items():
            if count > 1 and _ELLIPSIS in label:
                alike = [at for at, each in enumerate(fitted) if each == label]
                apart = _without_what_they_share([texts[at] for at in alike])
                for at, text in zip(alike, apart, strict=True):
                    fitted[at] = self._cut(text, inches, lines)
        if len(set(fitted)) == len(set(texts)):
            return fitted
        return [self._cut(f"{at}: {text}", inches, lines) for at, text in enumerate(texts, 1)]

    def width(self, text: str) -> float:
        """That of the widest line, in inches."""
        font = FontProperties(family=self._fonts, size=TYPE_SIZE)
        measure = text_to_path.get_text_width_height_descent
        widths = (measure(line, font, ismath=False)[0] for line in text.split("\n") if line)
        return max(widths, default=0) / _POINTS_PER_INCH

    def _cut(self, text: str, inches: float, lines: int) -> str:
        """Wrapped and, if that is not enough, without its middle."""
        text = _elided(text, _LONGEST_NAME)
        width = self.width(text)
        if width <= inches:
            return text
        letters = max(2, int(len(text) * inches / width))
        while True:
            wrapped = _PathWrapper(letters).wrap(text)
            if len(wrapped) > lines:
                last = _ELLIPSIS + text[1 - letters :] if lines > 1 else _elided(text, letters)
                wrapped = [*wrapped[: lines - 1], last]
            cut = "\n".join(wrapped)
            if letters == 2 or self.width(cut) <= inches:
                return cut
            letters -= 1

    def _drawable(self, letter: str) -> str:
        """The letter, or its code if it would be drawn as an empty box."""
        if letter in _NOT_IN_XML:
            return f"<U+{ord(letter):04X}>"
        if any(ord(letter) in _letters_of(font) for font in self._fonts):
            return letter
        for font in _installed_fonts():
            if ord(letter) in _letters_of(font):
                self._fonts.append(font)
                self._use_fonts()
                return letter
        return f"<U+{ord(letter):04X}>" if self._embeds_fonts else letter

    def _use_fonts(self) -> None:
        matplotlib.rcParams["font.family"] = [*self._fonts, "sans-serif"]
        matplotlib.rcParams["font.sans-serif"] = [_USUAL_FONT, "Verdana", "Arial"]


def followed(name: str) -> str:
    """The name, such that a number after it stays there even if it runs from right to left."""
    is_right_to_left = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in name)
    return name + "\N{LEFT-TO-RIGHT MARK}" if is_right_to_left else name


def _elided(text: str, letters: int) -> str:
    if len(text) <= letters:
        return text
    end = (letters - 1) // 2
    return text[: letters - 1 - end] + _ELLIPSIS + text[len(text) - end :]


def _without_what_they_share(texts: Sequence[str]) -> list[str]:
    """Of their common start and their common end, only the edges are kept."""
    start = len(os.path.commonprefix(texts))  # noqa: RUF071
    shared = _elided(texts[0][:start], _SHARED_LETTERS_KEPT)
    rests = [text[start:] for text in texts]
    end = len(os.path.commonprefix([rest[::-1] for rest in rests]))  # noqa: RUF071
    if end > 1:
        rests = [rest[:-end] + _ELLIPSIS for rest in rests]
    return [shared + rest for rest in rests]


def _installed_fonts() -> list[str]:
    """The upright ones, those without serifs first. Last Resort has only placeholders."""
    names = {
        font.name
        for font in fontManager.ttflist
        if font.style == "normal" and font.weight in (400, "normal")
        if "lastresort" not in font.name.lower().replace(" ", "")
    }
    return sorted(names, key=lambda name: ("Sans" not in name, name))


@cache
def _letters_of(font: str) -> frozenset[int]:
    """Empty for a font that cannot be read, or has only pictures."""
    try:
        face = FT2Font(findfont(FontProperties(family=[font]), fallback_to_default=False))
    except (OSError, RuntimeError, ValueError):
        return frozenset()
    return frozenset(face.get_charmap() if face.scalable else ())
