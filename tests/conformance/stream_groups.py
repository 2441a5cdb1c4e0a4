"""Generator groups for streams."""

import random

from samples import Case, both, text


def string_io(rng: random.Random) -> list[Case]:
    """A `StringIO` that gathers, gives its value, and is made to use its array, all in the last statement."""
    pieces = [text(rng) + rng.choice(["", "\n"]) for _ in range(3)]

    def call() -> str:
        write = f"write({rng.choice(['s', 't', 'u', 's + t'])})"
        others = ["read()", "read(2)", "readline()", "seek(0)", "seek(0)", "seek(3)", "seek(0, 2)", "truncate(2)"]
        return "f." + rng.choice([write, write, "getvalue()", rng.choice(others)])

    calls = [call() for _ in range(rng.randint(1, 7))]
    last = f"[{', '.join(calls)}, f.getvalue(){rng.choice(['', ', f.close()'])}][{len(calls)}]"
    return both(f"import io\ns, t, u = {pieces!r}\nf = io.StringIO({rng.choice(['', '', '', 's'])})\n{last}")


GROUPS = [string_io]
