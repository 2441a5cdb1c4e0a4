"""Runs inside gdb for stacks.py: prints the stack each time that the recorder notes a malloc or a realloc."""

import json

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


class Note(gdb.Breakpoint):
    def stop(self) -> bool:
        frames = [gdb.newest_frame()]
        if int(frames[0].read_var("op")) != FREE:
            while frames[-1].name() != "record" and (older := frames[-1].older()):
                frames.append(older)
            stack = [[frame.name(), file_of(frame)] for frame in reversed(frames)]
            print("@stop", json.dumps({"frames": stack, "writer": read_writer(frames)}), flush=True)
        return False


gdb.execute("set breakpoint pending on")
Note("recorder.c:note")
gdb.execute("run")
