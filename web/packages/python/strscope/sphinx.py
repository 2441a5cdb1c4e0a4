"""The `strscope` directive. A builder that does not write HTML shows the program alone."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.parsers.rst import Directive, directives
from sphinx.addnodes import only

from .figure import EMBED, FOLDER, OPTIONS, Figure


class Strscope(Directive):
    has_content = True
    option_spec = dict.fromkeys(OPTIONS, directives.unchanged)

    def run(self) -> list[nodes.Node]:
        self.assert_has_content()
        # An option can be given only once, so `caption` has a line for each.
        options = [(name, line) for name, value in self.options.items() for line in value.splitlines() or [""]]
        try:
            figure = Figure.of("\n".join(self.content), options)
        except ValueError as problem:
            raise self.error(str(problem)) from None
        listing = only("", nodes.literal_block(figure.program, figure.program, language="python"), expr="not html")
        return [nodes.raw("", figure.html(), format="html"), listing]


def add_script(app: Any, _name: str, _template: str, context: dict[str, Any], _tree: object) -> None:
    if "<str-scope" in context.get("body", ""):
        app.add_js_file(f"{FOLDER}/embed.js", type="module")


def copy_embed(app: Any, problem: Exception | None) -> None:
    if not problem and app.builder.format == "html":
        shutil.copytree(EMBED, Path(app.outdir, "_static", FOLDER), dirs_exist_ok=True)


def setup(app: Any) -> dict[str, bool]:
    app.add_directive("strscope", Strscope)
    app.connect("html-page-context", add_script)
    app.connect("build-finished", copy_embed)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
