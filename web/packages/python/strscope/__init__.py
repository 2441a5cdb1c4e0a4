"""Figures of what CPython does with a string. Each host finds its own way in here, and imports only what it needs."""

from __future__ import annotations

from typing import Any


def load_ipython_extension(shell: Any) -> None:
    from .jupyter import magic

    shell.register_magic_function(magic, "cell", "strscope")


def setup(app: Any) -> dict[str, bool]:
    from .sphinx import setup

    return setup(app)
