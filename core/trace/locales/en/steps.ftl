# One message for each kind of step: what happened, .why it did, and for turning points a .mark on the timeline.

## Calls and memory

step-call = `{ $caller }` calls **`{ $function }`**.
step-malloc = The allocator hands over **{ COUNT($size, "byte") }** as block { $block }.
    .why = { $given ->
        [0] Past 512 bytes, CPython passes the request on to the C library.
       *[other] Small blocks come in a few fixed sizes, so it really takes { $given }.
    } Fresh memory holds leftovers. The diagram hatches every byte until something writes it.
step-str-header = **The header of { $block } is filled in**: length { $length }, kind { $kind }.
    .why = The kind is the number of bytes in each slot. One extra slot of zeros ends the data, so C code can read it too.
step-bytes-header = **The header of { $block } is filled in**: { COUNT($length, "byte") } of data.
    .why = One extra zero byte ends the data, so C code can read it too.
step-realloc = `realloc` takes { $block } **from { $before } to { COUNT($size, "byte") }**.
    .why = { $placing ->
        [stays] It stays where it is, in its { $given } bytes.
        [moves] It no longer suits its block, so the allocator copies it to a new one.
       *[unknown] Past 512 bytes the C library decides, and may or may not move it.
    } The header gets the new length, and the terminator moves to the new end.
step-free = **{ $block } is freed**, giving back { COUNT($size, "byte") }.
    .why = Nothing refers to it any more: its reference count has reached zero.
step-copy = What is written so far, { COUNT($count, "byte") }, **moves to { $block }**.
    .why = The writer's own small buffer has run out.
step-empty = **The result is empty**, so it is the shared object { $block }.
    .why = The interpreter keeps one empty object of each string type, and hands it to everyone.
step-one-char = **{ $ch } already exists**, as the shared string { $block }.
    .why = The interpreter keeps one string for each character up to U+00FF, so these need no block of their own.
step-one-byte = **The byte { $byte } already exists**, as the shared object { $block }.
    .why = The interpreter keeps all 256 one-byte objects, so these need no block of their own.

## Compiling

step-literal = **The compiler meets a string literal**: { COUNT($count, "byte") } of UTF-8 between the quotes.
    .why = Source code is bytes. A literal is decoded into a `str` now, before the line runs.
step-bytes-literal = **The compiler meets a bytes literal**, typed as { COUNT($count, "character") }.
    .why = It becomes a `bytes` object now, before the line runs.
step-constant = { $class ->
        [str] **The literal is now the `str` { $block }**: { COUNT($length, "character") } in a block of { $size } bytes.
        [unicode] **The literal is now the `unicode` { $block }**: { COUNT($length, "character") } in two blocks, { $size } bytes in all.
        [old-str] **The literal is now the `str` { $block }**: { COUNT($length, "byte") } in a block of { $size }.
       *[bytes] **The literal is now the `bytes` { $block }**: { COUNT($length, "byte") } in a block of { $size }.
    }
    .why = The compiler { $class ->
        [str] decoded it from the source text, as Every step shows,
        [unicode] decoded it from the source text, as Every step shows,
       *[bytes] made it
    } before the line runs.
step-rewrite = { $cause ->
        [unicode] **Any `unicode` literal may have escapes**
       *[backslash] **The literal has a backslash**
    }, so the compiler allocates { $block } as scratch space, with { $count } slots.
    .why = Escapes have a decoder of their own, which reads only ASCII. Six times the text's size is always enough to spell it in ASCII.
step-rewritten = The text is **spelled in { COUNT($count, "ASCII byte") }** in { $block }.
    .why = Any character beyond ASCII is written out as a `\U` escape, only to be decoded again.
step-plain = **Plain bytes are copied**: { COUNT($count, "byte") }, from slot { $index } on.
    .why = Each of these bytes stands for itself.
step-escape = **`{ $text }` means { $ch }**, at offset { $offset }.
    .why = An escape takes several characters to type, but is one character in the string.
step-unescaped = **The whole text is read**, and comes to { COUNT($length, "character") }.
    .why = Each escape gave one character, and everything else stood for itself.
step-byte-escape = **`{ $text }` means the byte { $byte }**, which goes into slot { $index }.
    .why = An escape takes several characters to type, but is one byte in the object.
step-fold = **The compiler works this out in advance**, and gets { $block }, of { $size } bytes.
    .why = All the operands are constants, so the answer is one too. From here on it is treated just like a literal.
    .mark = fold
step-hash = The compiler **hashes the constant { $block }**.
    .why = It files constants in a dict so that equal ones are kept once. The hash stays in the header.
step-intern = { $cause ->
        [name] **{ $block } is interned**, because it looks like a name.
       *[other] **{ $block } is added to the interned table.**
    }
    .why = { $cause ->
        [name] Constants of only ASCII letters, digits and underscores go into a table, so that equal ones can be one object.
       *[other] No equal string is in the table of interned strings, so this one goes in. Interning an equal string later will give this object.
    }
step-not-interned = **The compiler does not intern { $block }**, because it has { $ch } in it.
    .why = To intern is to keep one shared copy in a table, and it does that only for constants that look like names. Other equal constants are one object only if they are compiled together.
step-reuse = { $cause ->
        [constant] **An equal constant is in the same piece of code**, so { $block } is used in place of { $made }.
       *[other] **The interned table already has an equal string**, so { $block } is used in place of { $made }.
    }
    .why = { $cause ->
        [constant] A script is compiled as one piece, but at the prompt each line is compiled alone, and from 3.13 each statement of a line.
       *[other] A string never changes, so sharing one is safe. The table holds at most one string with any given text.
    }
    .mark = share

## Running

step-bind = **The name `{ $name }` now refers to { $block }.**
    .why = Assignment copies nothing. The name holds one of the references that keep the object alive.
step-bind-other = **The name `{ $name }` now refers to** a value of type `{ $class }`.
    .why = The diagram draws only strings and bytes.
step-import = **The name `{ $name }` now refers to the module `{ $module }`.**
    .why = The work of importing is not shown.
step-pass = **There is nothing to do here.**
    .why = No string is made or changed.
step-condition = { $verdict ->
        [true] **The condition holds**, so the block runs.
       *[false] **The condition does not hold**, so the block is skipped.
    }
    .why = No string is made or changed by the test.
step-value = { $class ->
        [str] **The result is the `str` { $block }**: { COUNT($length, "character") } in a block of { $size } bytes.
        [unicode] **The result is the `unicode` { $block }**: { COUNT($length, "character") } in two blocks, { $size } bytes in all.
        [old-str] **The result is the `str` { $block }**: { COUNT($length, "byte") } in a block of { $size }.
       *[bytes] **The result is the `bytes` { $block }**: { COUNT($length, "byte") } in a block of { $size }.
    }
    .why = From here on its contents never change.
step-discard = { $class ->
        [NoneType] **The result is `None`**, so nothing is shown.
       *[other] **The result, of type `{ $class }`, is dropped.**
    }
    .why = The prompt echoes every value but `None`. From 3.13 it echoes only a line's last statement. A script echoes nothing.
step-computed = **`{ $what }` gives `{ $value }`.**
    .why = The diagram draws only strings and bytes, and the inner work of this operation is not shown.
step-sizeof = { $kind ->
        [0] **{ $block } measures { $total } bytes**: a header of { $header }
       *[other] **{ $block } measures { $total } bytes**: { $header } + { $length } × { $kind } + { $kind }
    }{ $extra ->
        [0] {""}
       *[other] {" "}+ { $extra }
    }.
    .why = That is the header, a slot for each character or byte, and the terminator.{ $extra ->
        [0] {""}
       *[other] {" "}The last part is { $buffer }, a second block that it owns.
    }
step-measure = A first pass finds that **the repr needs { COUNT($length, "character") }**.
    .why = That includes the quotes and { COUNT($escaped, "escape") }. Measuring first means allocating once.
step-repr = **`repr` builds the quoted form** as a new string, { $block }, of { $size } bytes.
    .why = { $escaped ->
        [0] Everything in it is printable, so it is copied between the quotes as it is.
       *[other] What this Python cannot print between quotes is spelled with a backslash: { COUNT($escaped, "escape") } here.
    }
step-output = **The terminal is sent { COUNT($count, "byte") }**, in `{ $encoding }`.
    .why = A terminal takes bytes, not strings, so text is encoded on its way out. The count includes the line end or separator.
step-to-terminal = **The text must be encoded on its way out**, with the codec `{ $encoding }`.
    .why = { $cause ->
        [redirected] On Windows, output to a file or a pipe takes the ANSI code page.
        [told] In UTF-8 mode, the default from 3.15, Python writes UTF-8 unless it is told otherwise. This run was told, with `PYTHONIOENCODING={ $encoding }`.
       *[locale] At start-up, Python took that codec from the locale, which says what the terminal expects.
    }{" "}`print` fails on a character that it lacks.
step-raise = Python raises **`{ $class }`**.
    .why = { $message }
    .mark = error
step-done = { $ending ->
        [prompt] **The statement is done**
        [script] **The script is done**
       *[error] **The error ends it**
    }, after { COUNT($allocations, "traced allocation") }.
    .why = { $blocks ->
        [0] None of the blocks that it allocated is left.
       *[other] Still in use: { COUNT($blocks, "block") }, { $size } bytes in all.
    }{ $ending ->
        [error] {" "}Python keeps the last exception, with any strings inside it, until the next one.
       *[other] {""}
    }
step-summary = **Line { $line } runs to its end**, in { COUNT($steps, "more step") }.
    .why = This trace is too long to keep every step. The results and counters are still exact.

## Starting to decode

step-shortcut = **`{ $name }` is one of the short-cuts**, straight to the { $codec } codec.
    .why = A few common names lead straight to C code, with no search of the codec registry.
step-decode = **The decoder is given { COUNT($count, "byte") }.**
    .why = To allocate a string it needs a length and a width, and it has not yet looked at a single byte.
step-guess = **CPython guesses that it is all ASCII**, and allocates { $size } bytes as { $block }.
    .why = Most text is ASCII, where one byte is one character. Each character gets a slot, so if the guess holds, { COUNT($length, "slot") } of one byte will be just right.
    .mark = guess ASCII
step-ascii-words = **{ $count } ASCII bytes are copied, eight at a time**, from offset { $start } on.
    .why = An ASCII byte's top bit is 0, and one test checks the top bits of eight bytes at once.
step-ascii-word-fails = **One of the next eight bytes, from offset { $start }, has its top bit set**, so the fast loop stops.
    .why = That byte is not ASCII. A slower loop will find out which one it is.
step-ascii-byte = **{ $ch } is ASCII**, and is copied to slot { $index }.
    .why = Bytes that do not fill an all-ASCII word are tested one by one.
step-ascii-scan = **The ASCII at the start, { COUNT($count, "byte") }**, is found and then copied in one go.
    .why = This input does not start on a word boundary, so it cannot be copied word by word as it is tested.
step-all-ascii = **The guess was right**: all { $count } bytes are ASCII, and { $block } is finished.
    .why = Each was copied as soon as it was tested, so this took one allocation and no more.
    .mark = all ASCII
step-not-ascii = **The guess is wrong**: { $byte }, at offset { $index }, is not ASCII.
    .why = Its top bit is 1. { $index ->
        [0] Nothing has been copied yet.
       *[other] All the ASCII before it, { COUNT($index, "byte") }, has been copied, and is kept.
    }
step-scan = **A scan finds that { $byte }, at offset { $index }, is not ASCII.**
    .why = Its top bit is 1. This version looks before it allocates; up to 3.13, CPython simply guessed ASCII.
step-scan-ascii = **A scan finds only ASCII** in the { $count } bytes.
    .why = Every top bit is 0, so each byte is one character. The scan tests eight bytes at a time.
step-count = **A counting pass finds { COUNT($length, "character") }** in the { COUNT($count, "byte") }.
    .why = Bytes of the form 10xxxxxx only continue a character, so if the bytes are valid UTF-8, counting all the others gives the length.
    .mark = count
step-sized = **CPython allocates { COUNT($length, "slot") } of { COUNT($kind, "byte") }**: { $size } bytes, as { $block }.
    .why = Each character gets a slot. Their width is a guess from the first non-ASCII byte: { $byte } { $kind ->
        [1] always starts a character that fits in one byte.
        [2] always starts a character that fits in two bytes.
       *[4] can only start a character that needs four.
    } A later character may need more.
    .mark = allocate
step-uncounted = **CPython does not count, and starts with ASCII**: { COUNT($length, "slot") }, { $size } bytes, as { $block }.
    .why = { $cause ->
        [chunk] More bytes may follow in another chunk, so a count could include a character that is cut off.
        [handler] An error handler was named, and a handler can change the length. Even naming `'strict'` turns the count off.
       *[byte] The first non-ASCII byte cannot start a character, so there is nothing sound to count.
    }
    .mark = guess ASCII
step-exact = **CPython allocates exactly { COUNT($length, "slot") } of { COUNT($kind, "byte") }**: { $size } bytes, as { $block }.
    .why = The length and the width are both known, so there is no guessing and no writer.
    .mark = allocate
step-filled = **{ $block } is filled in one pass** with { COUNT($length, "character") }.
    .why = Each takes { COUNT($from, "byte") } in the input and { $kind } in the string. There is nothing to decode.
step-prefix = **The ASCII at the start is copied** as it is: { COUNT($count, "byte") }.
    .why = The scan has already checked it, and it fits one-byte slots unchanged.

## The writer

step-writer-clear = **A writer is set up on the C stack**, with every field zero.
    .why = It is a local variable, so it costs no allocation.
step-writer-update = **The writer describes { $block }**: { COUNT($length, "slot") } of { COUNT($kind, "byte") }.
    .why = It keeps its own copy of the buffer's width, size and limit, to test each character quickly.
step-writer = **A writer takes charge of { $block }**, starting at slot { $index }.
    .why = The writer tracks the next free slot, `pos`, and swaps the buffer for a bigger one whenever a character does not fit.
step-first-buffer = { $cause ->
        [character] **The writer allocates at its first character**: { COUNT($length, "slot") } of { COUNT($kind, "byte") }, as { $block }.
       *[estimate] **The writer allocates { COUNT($length, "slot") } of { COUNT($kind, "byte") }**: { $size } bytes, as { $block }.
    }
    .why = { $cause ->
        [character] That character sets the width. There cannot be more characters than input bytes, so each byte gets a slot: { $size } bytes in all.
       *[estimate] That is room for the longest result that it expects. It starts narrow, and widens if a character needs more.
    }
    .mark = allocate
step-widen = { $kind ->
        [1] **{ $ch } is not ASCII**, so the writer allocates a Latin-1 string.
        [2] **{ $ch } does not fit in one byte**, so the writer allocates 2-byte slots.
       *[4] **{ $ch } needs more than two bytes**, so the writer allocates 4-byte slots.
    }
    .why = { $kind ->
        [1] Slots stay one byte wide, but a string that is not ASCII has a longer header.
       *[other] All the slots of a string have the same width, so one wide character widens them all.
    } { $block } has { COUNT($length, "slot") } and takes { $size } bytes.
    .mark = widen
step-grow = **The writer grows { $block } to { $length } slots**, { $size } bytes.
    .why = { $spare ->
        [0] It needs { $needed } slots for what is written and what is still to come.
       *[other] It needs { $needed }, and adds { $spare } to spare, so that it may not have to grow again. That is a quarter on Linux, and a half on Windows.
    }
    .mark = grow
step-copy-chars = { $count ->
        [0] **There is nothing to copy** into { $block }.
       *[other] **{ COUNT($count, "character") } copied** into { $block }.
    }
    .why = { $count ->
        [0] No character has been written yet, so the function returns at once.
       *[other] Each goes from a { $from }-byte slot to a { $kind }-byte slot. Any extra bytes are zero.
    }
step-switch = { $count ->
        [0] **{ $old } is freed**, without ever having been used.
       *[other] **What was written is copied to { $block }**, and { $old } is freed.
    }
    .why = { $count ->
        [0] There was nothing in it to copy.
       *[other] That is { COUNT($count, "character") }, now in the new slots.
    } The writer points at { $block } from here on.
step-store = **{ $ch } goes into slot { $index }.**
    .why = A slot holds a character's code point as a plain number, low byte first.
step-store-str = **{ $from } is copied into the buffer**: { COUNT($count, "character") }, at slot { $index }.
    .why = The writer has made sure that there are enough slots, and that they are wide enough.
step-shrink = { $spare ->
        [0] **{ $block } grows from { $before } to { $size } bytes.**
       *[other] **{ $block } shrinks from { $before } to { $size } bytes.**
    }
    .why = { $spare ->
        [0] The decoder reserved one slot too few, so its last character is in the terminator's place.
       *[other] It holds { COUNT($length, "character") }, with { COUNT($spare, "slot") } to spare.
    } { $placing ->
        [stays] It is still over three quarters full, so the allocator leaves it where it is, in all its { $given } bytes.
        [moves] The allocator copies it to a new block of { $given } bytes, as it does whenever one would be at most three quarters full.
       *[unknown] Past 512 bytes the C library decides, and may or may not move it.
    }
    .mark = shrink
step-full = **{ $block } is exactly full**, so it is finished as it stands.
    .why = With { COUNT($length, "slot") } written and none to spare, there is nothing to shrink.
    .mark = finish
step-abandon = **The unfinished string { $block } is freed.**
    .why = The operation has failed, and there is no partial result.

## Decoding UTF-8

step-char = **{ $bytes } is { $ch }**, and goes into slot { $index }.
    .why = Each byte's marker bits are dropped, and the rest are joined to make the code point. A slot stores its low byte first.
step-word = **Eight ASCII bytes go into slots at once**, from slot { $index } on.
    .why = On a word boundary, one test shows that none of the eight has its top bit set.
step-chars = **{ COUNT($count, "more character") } decoded** in the same way.
    .why = A long run is folded into one step.
step-run = **{ $count } characters fit**, and fill the slots from { $index } on.
    .why = While characters fit the current width, the inner loop stores them with no further allocation.
    .mark = decode
step-too-wide = **{ $bytes } is { $ch }**, which these slots cannot hold.
    .why = The inner loop handles only one width, so it hands the character back to its caller.

## Encoding UTF-8

step-bytes-writer = **A bytes writer starts with its own { $room }-byte buffer.**
    .why = Short output is built there, so only the final object needs an allocation.
step-reserve = **The encoder reserves { COUNT($count, "byte") }** for { COUNT($length, "character") }.
    .why = At this width a character needs at most { $each } bytes of UTF-8. That fits the writer's own { $room }-byte buffer, so nothing is allocated yet.
    .mark = encode
step-encode-char = **{ $ch }, at index { $index }, becomes { $bytes }.**
    .why = { $count ->
        [1] An ASCII character is encoded as itself.
       *[other] The code point's bits are shared out over { $count } bytes, behind marker bits that say how many there are.
    }
step-encode-chars = **{ COUNT($length, "more character") } encoded** in the same way, as { COUNT($count, "byte") }.
    .why = A long run is folded into one step.
step-encoded = **The whole string is encoded**: { COUNT($length, "character") } as { COUNT($count, "byte") }.
    .why = UTF-8 takes one byte up to U+007F, two up to U+07FF, three up to U+FFFF, and four beyond.
step-unencodable = { $fault ->
        [surrogate] **{ $ch }, at index { $index }, is a surrogate**, which cannot be encoded.
       *[other] **{ $ch }, at index { $index }, has no bytes in this encoding.**
    }
    .why = { $fault ->
        [surrogate] A surrogate is half of a UTF-16 pair, and no character by itself.
        [ascii] ASCII stops at U+007F.
        [latin-1] Latin-1 stops at U+00FF.
       *[absent] Unlike UTF-8, it covers only a part of Unicode.
    } The error handler decides what happens next.
    .mark = no bytes
step-bytes = **The { $count } bytes are copied into a new object**, { $block }.
    .why = Their number is known now, so the block is allocated at its exact size: { $size } bytes with header and terminator.
    .mark = bytes
step-trim = **{ $block } shrinks from { $before } to { $size } bytes.**
    .why = More was reserved than was needed. { $placing ->
        [stays] It is still over three quarters full, so the allocator leaves it where it is, in all its { $given } bytes.
        [moves] The allocator copies it to a new block of { $given } bytes, as it does whenever one would be at most three quarters full.
       *[unknown] Past 512 bytes the C library decides, and may or may not move it.
    }
    .mark = shrink
