"""Texts from the translation catalogues of Debian's packages, which are downloaded but not installed."""

import functools
import gettext
import os
import re
import subprocess
from collections import defaultdict
from pathlib import Path

CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "strscope/catalogues"
PACKAGES = {
    # The table is counted from these,
    "train": "coreutils freeciv-data gimp-data gnome-control-center-data iso-codes libc-l10n libgtk-3-common "
    "tuxpaint-data vlc-l10n",
    # the costs in core/diagnose were chosen on these,
    "tune": "gedit-common rhythmbox-data thunar-data transmission-gtk",
    "tune-prose": "wesnoth-1.16-did wesnoth-1.16-tsg wesnoth-1.16-ttb",
    # and nothing was chosen on these.
    "test": "audacity-data evolution-common filezilla-common gnumeric-common nautilus-data pidgin-data",
    "test-prose": "wesnoth-1.16-httt",
}
# Placeholders, markup and keyboard hints are not part of what a user reads.
MARKUP = re.compile(r"%[\d$.lhz-]*[a-zA-Z]|\{\w*\}|<[^>]*>|\([_&]\w\)|[_&](?=\w)|^\?\w+:")


def unpacked(package: str) -> Path:
    folder = CACHE / package
    if not (folder / "usr").exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        subprocess.run(["dpkg-deb", "--extract", next(folder.glob("*.deb")), folder], check=True)
    return folder


@functools.cache
def texts(purpose: str) -> dict[str, list[str]]:
    """Each language's distinct lines. English is the messages that were translated."""
    found: dict[str, set[str]] = defaultdict(set)
    for path in (path for package in PACKAGES[purpose].split() for path in unpacked(package).rglob("*.mo")):
        try:
            with path.open("rb") as file:
                catalogue: dict[object, str] = vars(gettext.GNUTranslations(file))["_catalog"]
        except (OSError, ValueError, LookupError):
            continue  # A few have headers that gettext cannot parse.
        for source, translation in catalogue.items():
            for language, text in (("en", source), (path.parts[-3], translation)):
                if source and isinstance(text, str) and "\x04" not in text:
                    found[language].update(line.strip() for line in MARKUP.sub("", text).split("\n"))
    return {language: sorted(lines - {""}) for language, lines in found.items()}
