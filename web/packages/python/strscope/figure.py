"""A figure's HTML, and the files of the embed that draws it."""

from __future__ import annotations

import html
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

EMBED = Path(__file__).with_name("embed")
# Where a built site has its copy of those.
FOLDER = "strscope"
FLAGS = "autoplay bom editable loop prologue".split()
VALUED = (
    "at beside blocks detail eol from lang locale mode panes platform python saved setup terminal theme to utf8".split()
)
OPTIONS = [*FLAGS, *VALUED, "caption", "height"]
# An element that is defined has no such slot, and so hides this.
UNLOADED = (
    '<p slot="unloaded">This figure is drawn by a script. It needs JavaScript, and a web server: a page that is opened '
    'from disk cannot load it. <span lang="zh-CN">此图由脚本绘制，需要 JavaScript 和网页服务器；'
    "直接从磁盘打开的页面无法加载它。</span></p>"
)


def escaped(text: str) -> str:
    """A line end or a brace could mean something to Markdown or a template on the way."""
    return html.escape(text).translate({ord(mark): f"&#{ord(mark)};" for mark in "\n\t{}`$"})


@dataclass
class Figure:
    program: str
    attributes: dict[str, str] = field(default_factory=dict)
    captions: list[tuple[str, str]] = field(default_factory=list)

    @classmethod
    def of(cls, program: str, options: Iterable[tuple[str, str]]) -> Figure:
        """It raises `ValueError` for an option that is not one."""
        figure = cls(program.strip("\r\n"))
        for name, value in options:
            if name not in OPTIONS:
                raise ValueError(f"strscope has no option {name!r}. It has: {', '.join(sorted(OPTIONS))}")
            if name == "caption":
                place, _, text = value.strip().partition(" ")
                figure.captions.append((place, text))
            elif name == "height":
                if not value.isdigit():
                    raise ValueError(f"strscope's height is a number of pixels, not {value!r}")
                figure.attributes["style"] = f"display: block; height: {value}px; overflow: auto"
            else:
                figure.attributes[name] = value
        return figure

    @classmethod
    def parse(cls, program: str, line: str) -> Figure:
        """The options are written `python=3.9 loop` or `--python 3.9 --loop`."""
        words, options = iter(shlex.split(line)), []
        for word in words:
            name, sign, value = word.lstrip("-").partition("=")
            options.append((name, value if sign or name not in (*VALUED, "caption", "height") else next(words, "")))
        return cls.of(program, options)

    def html(self, note: str = UNLOADED) -> str:
        attributes = "".join(f' {name}="{escaped(value)}"' for name, value in self.attributes.items())
        captions = "".join(f'<p data-at="{escaped(place)}">{escaped(text)}</p>' for place, text in self.captions)
        return f"<div><str-scope{attributes}><pre>{escaped(self.program)}</pre>{captions}{note}</str-scope></div>"
