"""Complete a public function's docstring from the table of options."""

import textwrap
from collections.abc import Callable
from inspect import cleandoc, signature
from typing import Any, TypeVar

from corefscore.model.options import OPTIONS, description_of, keywords_of

Function = TypeVar("Function", bound=Callable[..., Any])
_WIDTH = 96


def with_options_of(command: str) -> Callable[[Function], Function]:
    """A decorator. The docstring must end with its `Args:`, to which the options are added."""

    def document(function: Function) -> Function:
        fields = keywords_of(command)
        lines = [cleandoc(function.__doc__ or "")]
        for keyword in signature(function).parameters:
            if keyword in fields:
                lines.append(_entry(keyword, fields[keyword], command))
        function.__doc__ = "\n".join(lines)
        return function

    return document


def _entry(keyword: str, field: str, command: str) -> str:
    declared = OPTIONS[field]
    text = f"    {keyword}: {description_of(field, command)}."
    if declared.choices and not declared.metavar:
        text += f" One of {', '.join(declared.choices)}."
    if declared.in_python:
        text += f" Also {declared.in_python}."
    return textwrap.fill(text, _WIDTH, subsequent_indent=" " * 8, break_on_hyphens=False)
