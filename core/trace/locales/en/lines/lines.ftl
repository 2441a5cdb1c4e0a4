## What a line has done

lines-raised = **`{ $name }`**: { $text }
lines-printed = **It prints** `{ $text }`
lines-blank = **It prints an empty line.**
lines-bound = **`{ $name }` is now** `{ $text }`
lines-value = **The answer is** `{ $text }`
lines-ran = **Line { $line } has run.**
lines-abridged = **The rest of the statement has run.**
    .why = It has too many lines to stop at each. The names show how it has ended.

## Why

lines-plain = “Look inside” shows how Python did it.
lines-aside = This line also worked with `{ $class }` { $number }.{" "}
lines-container = This `{ $class }` has { COUNT($count, "item") }. It holds arrows to its strings, and not copies of them.
    .plain = This `{ $class }` has { COUNT($count, "item") }.
lines-error = The mark shows where it went wrong: from `e.start`, which is { $start }, up to `e.end`, which is { $end }.
lines-same = The two are the same, { $unit } for { $unit }.
lines-differs = They first differ at index { $start }. Python compares { $unit ->
        [byte] the bytes' numbers
       *[other] code points, and not what they look like
    }.
lines-outlasts = They are the same up to index { $start }, where one of them ends.
lines-found = It is there, from index { $start }.
lines-not-found = The second is nowhere in the first.
lines-bytes = It has { COUNT($count, "byte") }. Bytes are numbers from 0 to 255, and do not say what text they stand for.
lines-long = It has { $count } code points, of which the first are shown.
lines-empty = An empty string has no characters, but is still an object in memory.
lines-surrogate = It has a surrogate: a code point that is no character by itself, and that UTF-8 does not allow.
lines-joined = You see { COUNT($seen, "character") }, but Python counts { $count } code points, since several can join into one. UTF-8 takes { $bytes } bytes.
lines-wide = It has { COUNT($count, "character") }, but takes { $bytes } bytes in UTF-8, where only ASCII fits in one byte.
lines-ascii = It has { COUNT($count, "character") } of ASCII. Each takes one byte in UTF-8.

## The picture

look-inside = Look inside →
lines-row-seen = You see
lines-row-spelled = Written as
lines-row-points = Code points
lines-row-bytes = Bytes
lines-row-utf8 = As UTF-8
lines-rows = What you see, its code points, and its UTF-8
lines-text-size = { COUNT($count, "code point") }
lines-bytes-size = { COUNT($count, "byte") }
lines-in-memory = { $size } bytes in memory
lines-items = { COUNT($count, "item") }
lines-module = NAMES
lines-function = INSIDE { $name }()
lines-more = +{ $count } more
lines-nothing = No name has a value to show yet.
