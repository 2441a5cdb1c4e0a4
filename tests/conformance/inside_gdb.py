"""Runs inside gdb for stacks.py: prints the stack at each malloc or realloc that is recorded, and at some calls."""

import json
import os

import gdb  # pyright: ignore[reportMissingModuleSource]

PREPARE = "_PyUnicodeWriter_PrepareInternal"
FREE = 2


def read_writer(frames: list[gdb.Frame]) -> dict[str, int] | None:
    """The optimiser may have dropped the pointer in PREPARE's own frame, but kept it in a caller's."""
    names = [frame.name() for frame in frames]
    for frame in frames[names.index(PREPARE) :] if PREPARE in names else []:
        try:
            writer = frame.read_var("writer")
            return {name: int(writer[name]) for name in ("kind", "maxchar", "size", "pos")}
        except (gdb.error, ValueError):
            continue
    return None


def file_of(frame: gdb.Frame) -> str:
    table = frame.find_sal().symtab
    return table.filename if table else ""


def frames_since_record() -> list[gdb.Frame]:
    """Innermost first."""
    frames = [gdb.newest_frame()]
    while frames[-1].name() != "record" and (older := frames[-1].older()):
        frames.append(older)
    return frames


def described(frames: list[gdb.Frame]) -> list[list[str | None]]:
    return [[frame.name(), file_of(frame)] for frame in reversed(frames)]


class Note(gdb.Breakpoint):
    def stop(self) -> bool:
        if int(gdb.newest_frame().read_var("op")) != FREE:
            frames = frames_since_record()
            print("@stop", json.dumps({"frames": described(frames), "writer": read_writer(frames)}), flush=True)
        return False


class Entry(gdb.Breakpoint):
    def stop(self) -> bool:
        if (frames := frames_since_record())[-1].name() == "record":
            print("@entry", json.dumps([frames[0].find_sal().line, described(frames)]), flush=True)
        return False


gdb.execute("set breakpoint pending on")
Note("recorder.c:note")
for name in os.environ["REFERENCE_ENTRIES"].split():
    Entry(name)
gdb.execute("run")
