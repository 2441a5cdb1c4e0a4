## Case

step-recased-ascii = **The { COUNT($length, "character") } go straight into { $block }**, in their new case.
    .why = In ASCII, each letter's other case is one ASCII letter, so the size of the result is known at once.
step-scratch = **A scratch array of { $size } bytes is allocated**, as { $block }.
    .why = Each of the { $length } characters may become up to three, of any width. So there are three four-byte slots for each.
    .mark = scratch
step-recased = **{ $ch } becomes `{ $result }`** in { $block }.
    .why = { $count ->
        [1] Unicode's tables say what each character becomes.
       *[other] It has no single character in the other case, so the text gets longer.
    }
step-recased-rest = **The other { $count } characters follow** into { $block }.
    .why = Each is looked up in the same way.
step-from-scratch = **{ $from } is copied into the string { $block }**: { COUNT($length, "slot") } of { COUNT($kind, "byte") }, { $size } bytes in all.
    .why = Only now are the length and the widest character known.
step-scratch-freed = **The array { $block } is freed.**
    .why = It was never a Python object, so it has no reference count. Whatever made it must free it.

## Changed copies

step-replaced = **{ $block } is a copy with { COUNT($count, "replacement") }**: { COUNT($length, "character") } in { $size } bytes.
    .why = The matches are counted first, so one allocation is enough. The original string stays as it was.
step-narrowed = **{ $from } is wider than it needs to be, so it is copied to { $block }**, of { $size } bytes.
    .why = Its widest character has been replaced, and a string must always have the narrowest layout that fits.
step-padded-copy = **{ $block } is a copy with { $count } more of { $ch }**, in { $size } bytes.
    .why = The length is given, so one allocation is enough. Its slots must fit the filling too.
step-tabs-expanded = **{ $block } is a copy with spaces for tabs**: { COUNT($length, "character") } in { $size } bytes.
    .why = One pass counts the columns, and a second writes them.
step-translated = **{ COUNT($count, "character") } looked up, and { $length } written** to { $block }.
    .why = The table may give a character, several or none. One that it lacks stays as it is.

## Normal forms

step-decomposed = **{ $from } is split into its parts**: { $before } code points become { $length }, in the scratch array { $block }.
    .why = A letter with an accent becomes the letter and a combining mark, and the marks are put in a standard order.
    .mark = split
step-composed = **The parts are merged**: { $before } code points become { $length }, in the scratch array { $block }.
    .why = A letter and its mark become one character wherever Unicode has one for the pair.
    .mark = merge

## Comparing and searching

step-lined-up = { $verdict ->
        [differ] **{ $left } and { $right } first differ at index { $index }.**
        [prefix] **{ $left } and { $right } agree until one of them ends**, at index { $index }.
       *[same] **{ $left } and { $right } agree all the way.**
    }
    .why = Python compares the numbers, not how they look. The first pair that differs settles the order, and otherwise the shorter comes first.
step-found-at = **{ $part } is in { $block }**, from index { $index }.
    .why = The same numbers follow each other there, in the same order.
step-not-found = **{ $part } is not in { $block }.**
    .why = Python looks for the very same numbers. Text that only looks the same does not match.
exhibit-lined-up = THE TWO STRINGS
row-left = left
row-right = right
row-whole = searched
row-wanted = wanted
step-widened = **{ $from } is copied to the scratch array { $block }**, with { $kind } bytes to a slot.
    .why = The loops that search and copy work on slots of one width, so the narrower string is widened first.
step-line-ends-unified = **The text goes into { $block } with `\n` for each line end**: { COUNT($length, "character") }.
    .why = With `newline=None`, `\r` and `\r\n` are both kept as `\n`.

## Bytes

step-bytes-remade = **The result is written into { $block }**: { COUNT($length, "byte") }, in a block of { $size }.
    .why = A `bytes` can never change, so even a small change needs a new one.
step-bytes-formatted = **{ COUNT($count, "byte") } written**, at offset { $index }.
    .why = The writer reserved the template's length at the start, and each field adds what it needs beyond that.
step-array-room = **The bytearray's buffer, { $block }, now has room for { COUNT($room, "byte") }**, and needs { $length }.
    .why = { $sizing ->
        [spare] It is growing in small steps, so it takes about an eighth more than it needs. The next few bytes will cost no allocation.
        [shrunk] Less than half of its room was in use, so it gives up the rest.
       *[exact] After a leap in length it takes no room to spare, since there may be no more to come.
    }
    .mark = room
step-array-written = **{ COUNT($count, "byte") } written into { $block }**, which now holds { $length } and has room for { $room }.
    .why = A `bytearray` can change, so its buffer is written in place.
step-array-shifted = **{ COUNT($count, "byte") } moved along** in { $block }.
    .why = The bytes must stay in a row, so all that follows a change of length has to move.
