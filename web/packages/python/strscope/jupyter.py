"""The `%%strscope` cell magic. The cell is drawn, and never run by the kernel."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import anywidget
import traitlets
from IPython.core.error import UsageError
from IPython.core.magic import no_var_expand

from .figure import EMBED, Figure

# By name. Nothing but these is ever sent.
ASSETS = {path.name: path for path in [*EMBED.glob("assets-*/*"), Path(__file__).with_name("notebook.js")]}


class Widget(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("widget.js").read_text(encoding="utf-8")
    html = traitlets.Unicode().tag(sync=True)

    def __init__(self, figure: Figure) -> None:
        super().__init__(html=figure.html(note=""))
        self._program = figure.program
        self.on_msg(self._serve)

    def __repr__(self) -> str:
        return f"{self._program}\n\n(strscope draws this figure while the notebook's kernel is running.)"

    def _serve(self, _: object, content: Any, _buffers: object) -> None:
        path = ASSETS.get(content["file"])
        self.send(content, [path.read_bytes()] if path else [])


# A brace or a dollar in a caption is not for IPython to fill in.
@no_var_expand
def magic(line: str, cell: str) -> Widget:
    """Draws what CPython does with the cell's lines: `%%strscope python=3.9 from=2 to=2:shrink:1`."""
    try:
        return Widget(Figure.parse(cell, line))
    except ValueError as problem:
        raise UsageError(str(problem)) from None
