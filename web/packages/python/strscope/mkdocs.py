"""A plugin that makes a figure of each fence whose language is `strscope`."""

from __future__ import annotations

import re
import shutil
import textwrap
from pathlib import Path
from typing import Any

from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.utils import get_relative_url

from .figure import EMBED, FOLDER, Figure

# Any fence, so that one which only quotes ours is passed over whole.
FENCE = re.compile(
    r"^(?P<indent> *)(?P<fence>(?P<mark>[`~])(?P=mark){2,}) *(?P<info>[^\n]*)\n(?P<code>.*?)^ *(?P=fence)(?P=mark)* *$",
    re.MULTILINE | re.DOTALL,
)
# Before Markdown's own fences, and after it has made its line ends alike.
PRIORITY = 29


class Fences(Preprocessor):
    def run(self, lines: list[str]) -> list[str]:
        return FENCE.sub(self.replace, "\n".join(lines)).split("\n")

    def replace(self, fence: re.Match[str]) -> str:
        language, _, options = fence["info"].partition(" ")
        if language.lower() != "strscope":
            return fence[0]
        try:
            figure = Figure.parse(textwrap.dedent(fence["code"]), options)
        except ValueError as problem:
            raise PluginError(str(problem)) from None
        return f"\n{fence['indent']}{self.md.htmlStash.store(figure.html())}\n"


class Figures(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.preprocessors.register(Fences(md), "strscope", PRIORITY)


class Plugin(BasePlugin):
    def on_config(self, config: Any) -> None:
        config.markdown_extensions.append(Figures())

    def on_page_content(self, html: str, /, *, page: Any, config: Any, files: Any) -> str:
        script = get_relative_url(f"{FOLDER}/embed.js", page.url)
        return html + f'<script type="module" src="{script}"></script>' * ("<str-scope" in html)

    def on_post_build(self, *, config: Any) -> None:
        shutil.copytree(EMBED, Path(config.site_dir, FOLDER), dirs_exist_ok=True)
