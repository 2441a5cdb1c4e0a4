"""How marks follow words and each other. It is counted over all languages together."""

import itertools
import random
from collections import Counter
from collections.abc import Iterator

import corpus
from classes import MARKS, SCRIPTS, class_of
from words import LANGUAGES

LINES = 3000
# Software seldom has prices, measures or emoji. These lines are model-written, to show where such marks go.
EVERYDAY = """
£20|costs £5.99 each|(£3)|5 €|only €10|12,50€ each|20\xa0€|¥500|99¢|a;£4;b|100 ₽|₹250|£ 7
25°C|at 90°|-4 °C|n° 5|Nº 12|1º de|2ª vez|30 m²|4 cm³ of|1½ cups|¼ cup|¾|5‰|x² + 1|48°51′N
Acme® tools|Acme™|Acme®, the|Acme™ is|© 2020 Acme|©2019|(© Acme)|§ 12|§3|№ 7|5 µm|10µg of|† 1901|¶ 4
3 × 4|1920×1080|±0.5|5 ± 2|a ÷ b|x ≤ 1|a ≥ b|a ≠ b|≈ 3|a → b|← back|★ best|● one|■ two|► play|∞
• one|one • two|one · two|col·lecció|one – two|one—two|one — two|1–9|— one|well… yes|so…|…and|10\xa0km|one\xa0two
it’s|the dogs’ day|it´s|‘one’|“one”|a “one two” b|“one,” he|“one.”|“one”, a|«one»|« one »|„one“ a|»one« a|¿one?|¡one!
nice 😀|👍|ok 👍👍|🎉 done|love ❤️ it|thanks!😊|yes😂|✅ one|🔥🔥 a|👨\u200d👩\u200d👧|好😀|✓|♥|one\u200btwo|one\xadtwo
╔══╗|║ one ║|├── one|└── one|│ a │|┌─┬─┐|██░░|╚══╝|╠═╬═╣|───
"""
# Each of those counts as this many lines.
WEIGHT = 30
# The chance of a step that is never seen.
FLOOR = 2**-15
# The bits of a step from one script straight into another.
ACROSS_SCRIPTS, BESIDE_CJK = 13, 5


def pooled(name: str) -> str:
    return name if name in MARKS or name == "cjk" else "latin"


def neighbours() -> Counter[tuple[str, str]]:
    rng, texts = random.Random(0), corpus.texts("train")
    lines = [line for name in LANGUAGES if name in texts for line in rng.choices(texts[name], k=LINES)]
    lines += EVERYDAY.strip().replace("\n", "|").split("|") * WEIGHT
    return Counter(pair for line in lines for pair in itertools.pairwise(["", *line, ""]))


def steps(pairs: Counter[tuple[str, str]]) -> Iterator[float]:
    """From each class to each. Which script a word is in is its language's business, so all scripts cost the same."""
    seen = Counter[tuple[str, str]]()
    for (first, second), count in pairs.items():
        before, after = pooled(class_of(first)), class_of(second)
        if (before in MARKS or after in MARKS) and "control" not in (before, after):
            seen[before, after if after in MARKS else "latin"] += count
    ends = [*MARKS, "latin"]
    arrivals = {end: sum(count for (_, after), count in seen.items() if after == end) for end in ends}
    for first, second in itertools.product([*MARKS, *SCRIPTS], repeat=2):
        if first in SCRIPTS and second in SCRIPTS:
            yield 2 ** -(BESIDE_CJK if {first, second} == {"latin", "cjk"} else ACROSS_SCRIPTS)
            continue
        before, after = pooled(first), second if second in MARKS else "latin"
        total = sum(seen[before, end] for end in ends)
        weight = 10 + total / 30
        yield FLOOR + (seen[before, after] + weight * arrivals[after] / sum(arrivals.values())) / (total + weight)


def shares(pairs: Counter[tuple[str, str]]) -> dict[str, float]:
    """Each common mark's share of its class."""
    counts, totals = Counter[str](), Counter[str]()
    for (_, ch), count in pairs.items():
        if ch and class_of(ch) in MARKS and class_of(ch) != "control":
            counts[ch] += count
            totals[class_of(ch)] += count
    return {
        ch: 0.8 * count / totals[class_of(ch)] + 2 ** -MARKS[class_of(ch)]
        for ch, count in counts.items()
        if count > 2 and ch not in "\t\n\r"
    }
