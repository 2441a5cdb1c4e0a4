"""Runs inside gdb for python2.py: prints the stack on entering some functions, and a mark at each `os.getppid()`."""

import json
import os

import gdb  # pyright: ignore[reportMissingModuleSource]


class Entry(gdb.Breakpoint):
    def stop(self) -> bool:
        frames = [gdb.newest_frame()]
        while older := frames[-1].older():
            frames.append(older)
        print("\n@entry", json.dumps([frame.name() or "" for frame in reversed(frames)]), flush=True)
        return False


gdb.execute("set breakpoint pending on")
for name in ["getppid", *os.environ["REFERENCE_ENTRIES"].split()]:
    Entry(function=name)
gdb.execute(f"run -i < {os.environ['REFERENCE_TYPED']}")
