## Stripping

step-method = **The type's method table maps `{ $name }` to the C function `{ $function }`.**
    .why = A built-in method is an entry in a C array. All three strip methods lead to the same code, told which ends to work on.
step-mask-bit = **{ $ch } lights bit { $bit }** of the mask.
    .why = Its code point is { $code }, and { $code } divided by 64 leaves { $bit }.
step-mask = **The argument is taken as a set of characters**, and lights { $count } of a mask's 64 bits.
    .why = Their order does not matter. Each lights the bit numbered by its code point modulo 64, so that most other characters can be ruled out at a glance.
    .mark = mask
step-probe = { $side ->
        [left] From the left,{" "}
       *[right] From the right,{" "}
    }{ $verdict ->
        [clear] **{ $ch } lands on bit { $bit }, which is not lit**: this end stops.
       *[set] **{ $ch }, at index { $index }, lands on bit { $bit }, which is lit.**
    }
    .why = { $verdict ->
        [clear] If it were in the argument, it would have lit that bit itself. So it is surely absent, and no search is needed.
       *[set] That means only "maybe": many characters share each bit. The argument has to be searched.
    }
step-find-char = { $verdict ->
        [found] **The search finds { $ch }** at index { $index } of the argument.
       *[absent] **The search does not find { $ch }** in the argument.
    }
    .why = { $method ->
        [too-wide] It is too wide for the argument's slots, so it cannot be there.
        [loop] With no more than { $cut_off } characters to look at, a plain loop is quickest.
        [memchr] With more than { $cut_off } characters, it pays to call the C library's fast search, `memchr`.
        [zero] Its low byte is zero, which wide slots are full of, so `memchr` would not help and a plain loop is used.
        [always-loop] Python 2 always uses a plain loop here.
       *[low-byte] With more than { $cut_off } characters, `memchr` looks for its low byte, and each hit is then checked.
    }
step-stripped = { $side ->
        [left] From the left,{" "}
       *[right] From the right,{" "}
    }**{ $ch }, at index { $index }, is in the argument**, so it goes.
    .why = Bit { $bit } is lit, and a search of the argument confirms it. Being anywhere in the argument is enough.
step-false-positive = { $side ->
        [left] From the left,{" "}
       *[right] From the right,{" "}
    }**{ $ch } is a false positive**: it stays, and this end stops.
    .why = Bit { $bit } is lit, but it was { $other } that lit it. The search finds the truth, so a false positive costs only time.
    .mark = false positive
step-blank = { $side ->
        [left] From the left,{" "}
       *[right] From the right,{" "}
    }{ $verdict ->
        [goes] **{ $ch }, at index { $index }, is whitespace**, so it goes.
       *[stays] **{ $ch } is not whitespace**: it stays, and this end stops.
    }
    .why = { $table ->
        [ascii] The string is ASCII, so a table of 128 entries answers. Ten of them are whitespace.
        [unicode] Exactly 29 characters count as whitespace. The no-break space, U+00A0, is one. The zero-width space, U+200B, is not, though it is invisible.
        [older] In Python 2, 30 characters count as whitespace. The no-break space, U+00A0, is one. The zero-width space, U+200B, is not.
       *[bytes] Bytes have no encoding, so only these six count as whitespace.
    }
step-byte-probe = { $side ->
        [left] From the left,{" "}
       *[right] From the right,{" "}
    }{ $verdict ->
        [goes] **{ $byte }, at offset { $index }, is in the argument**, so it goes.
       *[stays] **{ $byte } is not in the argument**: it stays, and this end stops.
    }
    .why = The argument is a set of bytes. Bytes get no mask: `memchr` searches the argument each time.
step-strip-rest = { $side ->
        [left] From the left,{" "}
       *[right] From the right,{" "}
    }**{ $count } more go** in the same way.
    .why = A long run is folded into one step.
step-affix = { $extra ->
        [0] **This time just the argument's { $meant } went**, but only by luck.
       *[other] **{ $count } went, not just the argument's { $meant }.**
    }
    .why = The argument is a set to pick from, not one piece. To remove exactly that piece, once, use `{ $method }`.

## Sharing

step-is = { $verdict ->
        [same] **`{ $operator }` gives `{ $value }`**: both sides are the one object { $left }.
        [equal] **`{ $operator }` gives `{ $value }`**: { $left } and { $right } are equal, but they are two objects.
       *[different] **`{ $operator }` gives `{ $value }`**: { $left } and { $right } are two objects.
    }
    .why = `is` compares addresses, and never looks at the text. To compare text, use `==`.
    .mark = is
step-id = **The `id` of { $block } is its address**, { $hex }, or { $address }.
    .why = Addresses here are made up and never reused. A real one may be, once its object has been freed.
step-refcount = { $verdict ->
        [immortal] **{ $block } is immortal**, so its count reads { $count }.
       *[counted] **{ $block } has { COUNT($count, "reference") }.**
    }
    .why = { $verdict ->
        [immortal] From 3.12, objects that last as long as the interpreter have a fixed, huge count that nothing changes.
       *[counted] Each name for it is one, and usually so is this call's own argument. Lists, tuples and the code that a literal is in hold any others.
    }
