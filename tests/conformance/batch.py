"""Runs many small programs in one interpreter, each in a fork of it. It must also run under Python 2.7.

Standard input has a JSON list of programs, each a list of sources with its mode for `compile`. Each gets one line of
standard output: what it printed, raised and warned of, or `null` if it ran out of time or memory.
"""

import binascii
import io
import json
import os
import resource
import signal
import sys
import tempfile
import warnings

SECONDS = 5
MEMORY = 1 << 30


def run(sources, mode):
    seen = {"errors": [], "warnings": []}
    warnings.showwarning = lambda message, kind, *_: seen["warnings"].append([kind.__name__, str(message)])
    names = {"__name__": "__main__"}
    for source in sources:
        try:
            exec(compile(source.encode("utf-8") + b"\n", "demo.py", mode), names)
        except MemoryError:
            return None
        except Exception as error:
            seen["errors"].append([type(error).__name__, error.msg if isinstance(error, SyntaxError) else str(error)])
    return seen


def observe(sources, mode, answers):
    signal.alarm(SECONDS)
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    with tempfile.TemporaryFile() as output:
        os.dup2(output.fileno(), 1)
        seen = run(sources, mode)
        sys.stdout.flush()
        output.seek(0)
        if seen is not None:
            seen = dict(seen, stdout=binascii.hexlify(output.read()).decode())
    answers.write(json.dumps(seen).encode() + b"\n")
    answers.flush()


def main():
    answers = io.open(os.dup(1), "wb")
    for sources, mode in json.load(sys.stdin):
        if os.fork() == 0:
            try:
                observe(sources, mode, answers)
                os._exit(0)
            finally:
                os._exit(1)
        if os.wait()[1] != 0:
            answers.write(b"null\n")
            answers.flush()


if __name__ == "__main__":
    main()
