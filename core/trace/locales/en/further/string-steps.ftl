## Building

step-unchanged = **The result is { $block } itself.**
    .why = { $cause ->
        [same] There is nothing to change, and the object can never change, so a copy would be a waste.
        [whole] Nothing is cut off, and the object can never change, so a copy would be a waste.
        [empty] The other operand is empty, so there is nothing to add and nothing to copy.
        [once] Repeating it changes nothing here, so no copy is made.
        [only] With one item there is nothing to join.
       *[interned] It is interned already.
    }
step-part = **The part `[{ $start }:{ $end }]` is kept**, which has length { $length }.
    .why = A string never changes, and never points into another. The part has to be an object of its own.
step-item = **Index { $index } holds { $ch }.**
    .why = All slots have the same width, so it is found at once, at byte { $index } × { $kind } = { $offset }. Python has no character type: the result is a string.
step-picked = **{ COUNT($count, "item") } picked out into { $block }**, in steps of { $stride }.
    .why = They are not side by side in this order, so each is copied by itself.
step-match = { $verdict ->
        [found] **This end matches { $block } exactly**.
       *[absent] **This end does not match { $block }**, so nothing is cut off.
    }
    .why = `{ $method }` compares the argument as one piece, in order, and removes it at most once.
    .mark = compare
step-total = **The { $count } pieces need { COUNT($length, "slot") } of { COUNT($kind, "byte") }**: { $size } bytes, as { $block }.
    .why = { $width ->
        [fixed] The lengths are added up first, so one allocation is enough.
       *[other] The lengths are added up first, so one allocation is enough. The widest piece sets the width of every slot.
    }
    .mark = allocate
step-copy-in = **Copying from { $from } into { $block }** fills { COUNT($count, "slot") }, from slot { $index } on.
    .why = { $verdict ->
        [same] The slots have the same width, so the bytes are copied as they are.
       *[padded] The new slots are wider, so each character is padded with zeros to { $kind } bytes.
    }
step-copy-rest = **{ COUNT($count, "more piece") } copied** into { $block }.
    .why = A long run is folded into one step.
step-repeated = **{ $block } is filled with { $from }, { $times } times over.**
    .why = The final size was known, so it took one allocation, and nothing but copying.
step-must-copy = **{ $block } has to be copied**, though the result will take its place.
    .why = { $cause ->
        [outside] From 3.11, only a function's own variable can let go of its string early. Outside a function, each `+=` copies all the text so far.
        [declared] The name is declared `global`, and such a name keeps its string until the new one is ready. So each `+=` copies all the text so far.
        [member] The attribute or item keeps its string until the new one is ready, so each `+=` copies all the text so far. Collect the pieces in a list, and `join` them.
        [captured] Another function uses this variable too, so it keeps its string until the new one is ready.
        [general] This instruction has met other values before, so it is not specialised for extending a string just now.
        [fused] The next statement on this line shares an instruction with the assignment, so Python does not see the chance. On a line of its own, the string could be extended.
       *[cold] Python extends a string only once it has specialised this instruction. That takes one earlier run from 3.12, and in 3.11 eight calls or rounds of a `for` loop.
    }
step-unbind = **The name `{ $name }` lets go of { $block } early.**
    .why = It is about to be assigned anyway. Now nobody else can see the string, so changing it is safe. From 3.11, only a function's local names do this.
step-cannot-grow = **{ $block } cannot be extended in place**, so a new string is made.
    .why = { $cause ->
        [shared] Something else refers to it, and must not see it change.
        [hashed] Its hash has been worked out, as for every literal, so it may be a key somewhere and must not change.
        [interned] It is interned or empty, so it must stay as it is.
       *[narrow] Its layout cannot hold the characters that are being added.
    }
step-in-place = **{ $block } is extended**, from { $before } to { $size } bytes.
    .why = Strings never change as far as a program can tell. With no other reference, `realloc` saves making a new one. { $placing ->
        [stays] Its block has room, so nothing is copied.
        [moves] Its block is full, so the allocator copies it to a larger one.
       *[unknown] Past 512 bytes the C library decides. It can often grow a block where it is.
    }
    .mark = grow

## Rarer steps of compiling, writing and showing

step-retry-echo = **`{ $encoding }` cannot carry the repr**, so the prompt starts again with `backslashreplace`.
    .why = An echo never fails for want of a character: it shows an escape instead. `print` has no such second try.
step-warn = CPython shows a **`{ $class }`**, and carries on.
    .why = { $message }
step-widen-ahead = **The replacement needs { $kind }-byte slots**, so the writer allocates a wider string.
    .why = All the slots of a string have the same width. { $block } has { COUNT($length, "slot") } and takes { $size } bytes.
    .mark = widen
step-held-back = **{ $bytes } is left unread**: the start of a character whose end has not arrived.
    .why = The caller said that more may follow, so this is no error. It is told that { COUNT($index, "byte") } went into the result.
    .mark = cut
step-substitute = { $count ->
        [0] **`{ $name }` writes nothing** in its place.
       *[other] **`{ $name }` writes { $bytes }** in its place.
    }
    .why = { $name ->
        [ignore] Nothing in the output shows that a character was lost.
        [replace] That is a question mark for each character. What they were is lost.
        [backslashreplace] Those bytes spell `{ $text }`, from which a reader can tell the character.
        [xmlcharrefreplace] Those bytes spell `{ $text }`, the code point in decimal, which a browser shows as the character.
        [namereplace] Those bytes spell `{ $text }`, which a Python literal reads back as the character.
        [surrogatepass] The surrogate is encoded as if it were a character.
       *[surrogateescape] Each surrogate gives back the byte that it was made from.
    }
step-bytes-grow = **The output needs { $needed } bytes**, so it now goes into { $block }, of { $size }.
    .why = The replacement is longer than the room that was reserved. If more may follow, the writer adds a quarter to spare, or on Windows a half.
    .mark = grow
step-unfolded = **The compiler leaves this to be worked out when the line runs.**
    .why = To keep code small, it keeps a result only if the result has at most { $limit } characters. So each run of this line makes a new string.
step-untraced = **`{ $what }` gives { $block }**, of { $size } bytes.
    .why = The value and its layout are exact, but the inner work of this operation is not shown.
step-reserve-heap = **The encoder allocates { $block }, with room for { $count } bytes**, for { $length } characters.
    .why = At this width a character needs at most { $each } bytes of UTF-8, which is too much for the writer's own { $room }-byte buffer.
    .mark = encode
