"""The page: a template, style sheets and scripts, joined with the data into one file."""

import base64
import hashlib
import json
import re
from html import escape
from pathlib import Path

from corefscore.analysis.report.column import Json

_FOLDER = Path(__file__).resolve().parent
_STYLES = ("base", "overview", "document", "entities", "print")
_IMPORT = re.compile(r'^import \{[^}]*\} from "([^"]+)";\n', re.MULTILINE)


def page_html(title: str, main_script: str, data: Json, without_scripts: str) -> str:
    """`without_scripts` is the HTML that a browser shows if it runs none."""
    script = "".join(_modules(_FOLDER / "scripts" / main_script, {}).values())
    parts = {
        "title": escape(title),
        "style": "".join(_read(_FOLDER / "styles" / f"{name}.css") for name in _STYLES),
        "script": script,
        # The page may run this one script, and may load nothing.
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        # Without a "<", no text can end the element that holds it.
        "data": json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
        "without_scripts": without_scripts,
    }
    return re.sub(r"\{\{(\w+)\}\}", lambda slot: parts[slot[1]], _read(_FOLDER / "page.html"))


def _modules(path: Path, found: dict[Path, str]) -> dict[Path, str]:
    """`found`, with this module after all that it imports. The imports themselves are cut out."""
    if path not in found:
        source = _read(path)
        for imported in _IMPORT.findall(source):
            _modules((path.parent / imported).resolve(), found)
        found[path] = _IMPORT.sub("", source)
    return found


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")
