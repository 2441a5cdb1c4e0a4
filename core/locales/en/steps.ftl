# One message for each kind of step: what happened, .why it did, and for turning points a .mark on the timeline.

## Calls and memory

step-call = `{ $caller }` calls **`{ $function }`**.
step-malloc = The allocator hands over **{ COUNT($size, "byte") }** as block { $block }.
    .why = Fresh memory holds leftovers. The diagram hatches every byte until something writes it.
step-str-header = **The header of { $block } is filled in**: length { $length }, kind { $kind }.
    .why = The kind is the number of bytes in each slot. One extra slot of zeros ends the data, so C code can read it too.
step-bytes-header = **The header of { $block } is filled in**: { COUNT($length, "byte") } of data.
    .why = One extra zero byte ends the data, so C code can read it too.
step-realloc = `realloc` takes { $block } **from { $before } to { COUNT($size, "byte") }**.
    .why = The contents stay as they are. The header gets the new length, and the terminator moves to the new end.
step-free = **{ $block } is freed**, giving back { COUNT($size, "byte") }.
    .why = Nothing refers to it any more: its reference count has reached zero.
step-copy = What is written so far, { COUNT($count, "byte") }, **moves to { $block }**.
    .why = The writer's own small buffer has run out.
step-empty = **The result is empty**, so it is the shared object { $block }.
    .why = The interpreter keeps one empty `str` and one empty `bytes`, and hands them to everyone.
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
       *[bytes] **The literal is now the `bytes` { $block }**: { COUNT($length, "byte") } in a block of { $size }.
    }
    .why = The compiler { $class ->
        [str] decoded it from the source text, as Every step shows,
       *[bytes] made it
    } and keeps it as a constant. Running the line only fetches it.
step-rewrite = **The literal has a backslash**, so the compiler allocates { $block } as scratch space, with { $count } slots.
    .why = Escapes have a decoder of their own, which reads only ASCII. Six times the text's size is always enough to spell it in ASCII.
step-rewritten = The text is **spelled in { COUNT($count, "ASCII byte") }** in { $block }.
    .why = Any character beyond ASCII is written out as a `\U` escape, only to be decoded again.
step-plain = **Plain ASCII is copied**: { COUNT($count, "byte") }, from slot { $index } on.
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
step-unfolded = **The compiler leaves this to be worked out when the line runs.**
    .why = It folds a repetition only up to { $limit } characters, to keep code small. So this result is no constant, and is never shared or interned.
step-hash = The compiler **hashes the constant { $block }**.
    .why = It files constants in a dict so that equal ones are kept once. The hash stays in the header.
step-intern = { $cause ->
        [name] **{ $block } is interned**, because it looks like a name.
       *[other] **{ $block } is interned.**
    }
    .why = { $cause ->
        [name] Constants of only ASCII letters, digits and underscores go into a table, so that equal ones can be one object.
       *[other] No equal string is in the table of interned strings, so this one goes in. Interning an equal string later will give this object.
    }
step-not-interned = **{ $block } is not interned**, because it has { $ch } in it.
    .why = Only constants that look like names are. An equal constant is the same object only if it is compiled together with this one.
step-reuse = { $cause ->
        [constant] **An equal constant is in the same piece of code**, so { $block } is used in place of { $made }.
       *[other] **The interned table already has an equal string**, so { $block } is used in place of { $made }.
    }
    .why = { $cause ->
        [constant] A script is compiled as one piece, but at the prompt each line is compiled alone.
       *[other] A string never changes, so sharing one is safe. The table holds at most one string with any given text.
    }
    .mark = share

## Running

step-bind = **The name `{ $name }` now refers to { $block }.**
    .why = Assignment copies nothing. The name holds one of the references that keep the object alive.
step-bind-other = **The name `{ $name }` now refers to** a value of type `{ $class }`.
    .why = The diagram draws only `str` and `bytes` objects.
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
       *[bytes] **The result is the `bytes` { $block }**: { COUNT($length, "byte") } in a block of { $size }.
    }
    .why = From here on its contents never change.
step-discard = { $class ->
        [NoneType] **The result is `None`**, so nothing is shown.
       *[other] **The result, of type `{ $class }`, is dropped.**
    }
    .why = The prompt echoes every value but `None`. A script echoes nothing.
step-untraced = **`{ $what }` gives { $block }**, of { $size } bytes.
    .why = The value and its layout are exact, but the inner work of this operation is not shown.
step-computed = **`{ $what }` gives `{ $value }`.**
    .why = The diagram draws only `str` and `bytes` objects, and the inner work of this operation is not shown.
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
step-to-terminal = **The text must be encoded for the terminal**, whose codec is `{ $encoding }`.
    .why = Python looked that codec up from the terminal's encoding at start-up. `print` uses it strictly, so it can fail.
step-retry-echo = **`{ $encoding }` cannot carry the repr**, so the prompt starts again with `backslashreplace`.
    .why = An echo never fails for want of a character: it shows an escape instead. `print` has no such second try.
step-raise = Python raises **`{ $class }`**.
    .why = { $message }
    .mark = error
step-warn = CPython shows a **`{ $class }`**, and carries on.
    .why = { $message }
step-done = { $ending ->
        [prompt] **The statement is done**
        [script] **The script is done**
       *[error] **The error ends it**
    }, after { COUNT($allocations, "traced allocation") }.
    .why = { $blocks ->
        [0] All of that memory has been given back.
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
step-widen-ahead = **The replacement needs { $kind }-byte slots**, so the writer allocates a wider string.
    .why = All the slots of a string have the same width. { $block } has { COUNT($length, "slot") } and takes { $size } bytes.
    .mark = widen
step-grow = **The writer grows { $block } to { $length } slots**, { $size } bytes.
    .why = { $spare ->
        [0] It needs { $needed } slots for what is written and what is still to come.
       *[other] It needs { $needed }, and over-allocates by a quarter, { $spare }, so that it may not have to grow again.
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
step-store-str = **The replacement is copied in**: { COUNT($count, "character") } from { $from }, at slot { $index }.
    .why = Decoding goes on after the bytes that it replaces.
step-shrink = **{ $block } shrinks from { $before } to { $size } bytes.**
    .why = It holds { COUNT($length, "character") }, with { COUNT($spare, "slot") } to spare. A finished string never changes, so `realloc` gives the spare room back.
    .mark = shrink
step-full = **{ $block } is exactly full**, so it is finished as it stands.
    .why = With { COUNT($length, "slot") } written and none to spare, there is nothing to shrink.
    .mark = finish
step-abandon = **The unfinished string { $block } is freed.**
    .why = Decoding has failed, and there is no partial result.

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
step-held-back = **{ $bytes } is left unread**: the start of a character whose end has not arrived.
    .why = The caller said that more may follow, so this is no error. It is told that { COUNT($index, "byte") } went into the result.
    .mark = cut

## Bad input

step-invalid = { $fault ->
        [start] **{ $bytes } cannot start a character**, at offset { $index }.
        [continuation] **{ $bytes } starts a character that the next byte does not continue**, at offset { $index }.
        [forbidden] **{ $bytes } and the next byte would spell something forbidden**, at offset { $index }.
        [cut] **The input ends inside a character**, after { $bytes } at offset { $index }.
        [ascii] **{ $bytes } has no meaning in ASCII**, at offset { $index }.
        [undefined] **{ $bytes } has no meaning in this code page**, at offset { $index }.
        [multibyte] **{ $bytes } and what follows it are no character in this encoding**, at offset { $index }.
        [surrogate] **{ $bytes } is a surrogate with no proper partner**, at offset { $index }.
        [range] **{ $bytes } is past the last code point**, at offset { $index }.
       *[escape] **The escape at offset { $index } is not valid.**
    }
    .why = { $fault ->
        [start] A character starts with 00 to 7F, or with C2 to F4.
        [continuation] Every byte after the first must have the form 10xxxxxx.
        [forbidden] UTF-8 rules out surrogates, code points past U+10FFFF, and any spelling that is longer than it needs to be.
        [cut] It needs more bytes than are left.
        [ascii] ASCII stops at 7F.
        [undefined] Its place in the table was never given a character.
        [multibyte] Only the first byte is blamed, so that an ASCII byte after it can survive.
        [surrogate] Only UTF-16 allows surrogates, and only as a pair: D800 to DBFF, then DC00 to DFFF.
        [range] Unicode ends at U+10FFFF. The byte order may be the wrong one.
       *[escape] `\x`, `\u` and `\U` take exactly 2, 4 and 8 hex digits, up to 10FFFF, and `\N` takes a name.
    } The error handler decides what happens next.
    .mark = bad bytes
step-ignore = **`ignore` skips { $bytes }.**
    .why = Nothing is written, and nothing in the result shows that data was lost.
step-replace = **`replace` puts U+FFFD, the replacement character, in place of { $bytes }.**
    .why = The result shows that something was lost, but not what.
step-smuggle = **`surrogateescape` keeps { $bytes } as lone surrogates**, starting with { $ch }.
    .why = Each byte becomes U+DC00 plus its value. Encoding with the same handler gives the bytes back.
step-handler = **The handler `{ $name }` is looked up** by its name.
    .why = The codec has no short-cut for this one. The name was made into a temporary `str` to serve as a dict key.
step-exception = **An exception is built** to tell the handler what went wrong.
    .why = It holds the codec's name, { $encoding }, the whole input, { $object }, and the reason, { $reason }. This happens even if it is never raised.
    .mark = exception
step-exception-reused = **The same exception is used again**, with a new reason, { $reason }.
    .why = Only its positions and its reason change, so the input is not copied again.
step-give-up = **`{ $name }` raises the exception.**
    .why = { $name ->
        [strict] Strict is the default: it never guesses what bad data meant.
        [surrogatepass] It lets only surrogates through, and only in UTF-8, UTF-16 and UTF-32.
       *[surrogateescape] It only trades the bytes 80 to FF for U+DC80 to U+DCFF, and back.
    }
step-replacement = { $name ->
        [ignore] **`ignore` answers with the empty string**, { $block }.
       *[other] **`{ $name }` answers with `{ $text }`**, as { $block }.
    }
    .why = { $name ->
        [ignore] Nothing in the result will show that data was lost.
        [replace] The result will show that something was lost, but not what.
        [surrogatepass] It lets through the surrogate that the strict codec forbids.
        [surrogateescape] A bad byte and the lone surrogate U+DC00 plus its value stand for each other, so nothing is lost.
        [xmlcharrefreplace] It spells each character as the decimal reference that HTML and XML understand.
       *[backslashreplace] It spells what failed as backslash escapes, in plain ASCII.
    }
step-overallocate = **The answer needs more room than was kept for it**, so over-allocation is turned on.
    .why = It is { COUNT($length, "character") } long, and the rest of the input still needs its slots: `min_length` rises to { $needed }.

## The C API

step-strlen = **`strlen` finds the zero byte** after { COUNT($count, "byte") }.
    .why = A C string carries no length, so it ends at its first zero, even if more bytes follow.
step-wide-chars = **The argument is passed as an array of { $count } `wchar_t`.**
    .why = On Linux each takes four bytes and holds one code point. `ctypes` makes this array, outside the trace.
step-c-result = **The C string is copied into the `bytes` { $block }.**
    .why = C returns only a pointer. `ctypes` copies what it points to, up to the first zero byte, so that Python has a value.
step-max-char = **The largest character is { $ch }**, so slots of { COUNT($kind, "byte") } will do.
    .why = The input is already code points, so a quick look through it settles the width.
step-legacy = **An old-style string takes two blocks**: a header, { $block }, and { $buffer } for { COUNT($length, "wide character") }.
    .why = With no data to copy, CPython only reserves room for C code to fill. Python 3.12 removed this layout.
    .mark = reserve
step-cache = **The UTF-8 is kept** in a block of its own, { $block }, of { $size } bytes.
    .why = C gets a pointer that must stay valid, so { $owner } holds on to it for life. `sys.getsizeof` now counts it too.
    .mark = cache
step-cached = { $cause ->
        [slots] **The slots of { $owner } already hold the right bytes**, so there is nothing to encode.
        [ascii] **{ $owner } is ASCII**, so there is nothing to encode.
       *[cache] **{ $owner } has its UTF-8 cached**, so there is nothing to encode.
    }
    .why = { $cause ->
        [slots] In this encoding a character's byte is its code point, and the header says that every character has one.
        [ascii] ASCII text is valid UTF-8 just as it lies in memory.
        [shared] The shared one-character strings are built with their UTF-8 beside them.
       *[cache] An earlier call from C left it there.
    }

## Encoding UTF-8

step-bytes-writer = **A bytes writer starts with its own { $room }-byte buffer.**
    .why = Short output is built there, so only the final object needs an allocation.
step-reserve = **The encoder reserves { COUNT($count, "byte") }** for { COUNT($length, "character") }.
    .why = At this width a character needs at most { $each } bytes of UTF-8. That fits the writer's own { $room }-byte buffer, so nothing is allocated yet.
    .mark = encode
step-reserve-heap = **The encoder allocates { $block }, with room for { $count } bytes**, for { $length } characters.
    .why = At this width a character needs at most { $each } bytes of UTF-8, which is too much for the writer's own { $room }-byte buffer.
    .mark = encode
step-bytes-grow = **The output needs { $needed } bytes**, so it now goes into { $block }, of { $size }.
    .why = The replacement is longer than the room that was reserved. If more may follow, the writer adds a quarter to spare.
    .mark = grow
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
step-substitute = { $count ->
        [0] **`{ $name }` writes nothing** in its place.
       *[other] **`{ $name }` writes { $bytes }** in its place.
    }
    .why = { $name ->
        [ignore] Nothing in the output shows that a character was lost.
        [replace] That is a question mark for each character. What they were is lost.
        [backslashreplace] Those bytes spell `{ $text }`, from which a reader can tell the character.
        [xmlcharrefreplace] Those bytes spell `{ $text }`, the code point in decimal, which a browser shows as the character.
        [surrogatepass] The surrogate is encoded as if it were a character.
       *[surrogateescape] Each surrogate gives back the byte that it was made from.
    }
step-bytes = **The { $count } bytes are copied into a new `bytes` object**, { $block }.
    .why = Their number is known now, so the block is allocated at its exact size: { $size } bytes with header and terminator.
    .mark = bytes
step-trim = **{ $block } shrinks from { $before } to { $size } bytes.**
    .why = The encoder reserved more than it needed, and `realloc` gives back what it did not use.
    .mark = shrink

## Finding a codec

step-registry = **The interpreter makes an empty codec registry**: a list of search functions, and a cache.
    .why = A codec turns text into bytes and back. The registry finds one by name, but it knows no names itself.
    .mark = registry
step-encodings = **It imports the package `encodings`**, with its table of { $count } aliases.
    .why = This is ordinary Python in the standard library, with one module for each codec. None of those is loaded yet.
step-register = **`encodings` registers its search function.**
    .why = From now on, any name that is not in the cache is handed to it. The first is `utf-8`, which start-up needs for file names.
    .mark = register
step-no-shortcut = **`{ $name }` is not one of the short-cuts**, so the registry must find its codec.
    .why = A codec is the code that encodes and decodes. Five common ones are called directly; any other is looked up by name.
step-letter = { $verdict ->
        [kept] Character { $index } of the name, **`{ $before }`, stays as it is**.
        [changed] Character { $index } of the name, **`{ $before }`, becomes `{ $after }`**.
       *[dropped] Character { $index } of the name, **`{ $before }`, is dropped**.
    }
    .why = { $verdict ->
        [kept] It is already in its tidy form.
        [changed] One spelling has to stand for all the ways in which people write a name.
       *[dropped] Punctuation counts only between letters or digits, and then only once.
    }
step-tidied = { $verdict ->
        [same] **`{ $before }` needs no tidying.**
       *[changed] **`{ $before }` is tidied to `{ $after }`.**
    }
    .why = { $rule ->
        [collapse] To make a key for its cache, the C code lowers the case, and turns each run of punctuation into one underscore.
        [lower] To make a key for its cache, the C code lowers the case, and turns spaces into hyphens.
       *[package] `encodings` wants a name that a module could have, so it turns each run of punctuation into one underscore.
    }
step-cache-hit = **`{ $key }` is in the cache**, so the lookup stops here, with the codec `{ $name }`.
    .why = An earlier lookup, by the program or at start-up, left it there. This time there is no search, no alias and no import.
    .mark = cached
step-cache-miss = **`{ $key }` is not in the interpreter's cache.**
    .why = The cache holds only names that have been found before, so this one has to be searched for.
    .mark = look up
step-search-path = **The name is handed to each search function in turn.**
    .why = There is just one, which the `encodings` package registered at start-up. From here the work is done in Python.
step-search-cache = { $verdict ->
        [new] **The search function has not met `{ $key }` either.**
       *[failed] **The search function remembers that `{ $key }` failed**, and gives up at once.
    }
    .why = It has a cache of its own, which unlike the interpreter's also remembers failures.
step-alias = { $verdict ->
        [found] **`{ $name }` is an alias for `{ $module }`.**
       *[absent] **`{ $name }` is not an alias**, so it is tried as a module's own name.
    }
    .why = A table of { $count } aliases maps the other names for a codec to the name of its module.
step-import-codec = { $verdict ->
        [loaded] **The module `encodings.{ $module }` is imported.**
        [present] **The module `encodings.{ $module }` is already loaded.**
       *[absent] **No codec can be imported from `encodings.{ $module }`.**
    }
    .why = { $verdict ->
        [loaded] Each codec has a file of its own, which is loaded on first use. What importing allocates is not shown.
        [present] Something asked for it before, under another name or spelling.
       *[absent] A codec exists only if the package has a module for it that works here. `mbcs` and `oem` work only on Windows.
    }
    .mark = import
step-capsule = **`{ $home }.getcodec` finds `{ $name }`**, and wraps a pointer to it in a capsule.
    .why = The real codec is a C struct in an extension module. A capsule is how a C pointer travels as a Python object.
step-multibyte = **The module fetches the real `{ $name }` codec**, which is written in C, as a `MultibyteCodec`.
    .why = `getcodec` hands over a pointer to it inside a wrapper called a capsule. The new object gives it `encode` and `decode` methods.
step-codec-info = **The module answers with a `CodecInfo`** named `{ $name }`.
    .why = That is the codec as Python sees it: a name, with its encode and decode functions. The search function keeps it in its cache.
step-remember = **The interpreter caches the codec under `{ $key }`.**
    .why = The cache lasts as long as the program, so the next lookup of this name will stop there.
step-unknown = **No codec is called `{ $name }`.**
    .why = Every place above has been tried.{ $count ->
        [0] {" "}No known name is close to it.
       *[other] {" "}Python makes no suggestion, but you may have meant: `{ $near }`.
    }
    .mark = unknown
step-text-check = { $verdict ->
        [text] **`{ $name }` is a text encoding**, so it may be used here.
       *[binary] **`{ $name }` is not a text encoding.**
    }
    .why = `str.encode` and `bytes.decode` go only between text and bytes. Codecs such as `hex` and `rot13` need `codecs.encode`.
step-note = **A note is added to the exception**: `{ $text }`.
    .why = From 3.12, a codec that the registry called is named below its error message. The note is the string { $block }.

## Running a codec

step-output-buffer = **The encoder allocates { $block }**, with room for { COUNT($count, "byte") }.
    .why = { $guess ->
        [one-each] Each character takes one byte here, unless an error handler writes more.
        [two-each] It guesses two bytes for each character, and adds 16 to spare.
        [exact] The size is known in advance: a unit for each character and for any BOM, and in UTF-16 a second for each character past U+FFFF.
       *[longest] That is enough even if every character needs the longest escape for its width.
    }
    .mark = encode
step-small-buffer = **The encoder reserves { COUNT($count, "byte") }** in a small scratch buffer, with no allocation.
    .why = { $guess ->
        [one-each] Each character takes one byte here, unless an error handler writes more.
        [two-each] It guesses two bytes for each character, and adds 16 to spare.
        [exact] The size is known in advance: a unit for each character and for any BOM, and in UTF-16 a second for each character past U+FFFF.
       *[longest] That is enough even if every character needs the longest escape for its width.
    }
    .mark = encode
step-output-grow = **{ $block } grows to hold { $count } bytes.**
    .why = The first guess was too small, so `realloc` makes more room.
    .mark = grow
step-bom = { $verdict ->
        [written] **A BOM is written first**: the character U+FEFF.
        [little-endian] **The BOM reads FF FE, so the low byte comes first.**
        [big-endian] **The BOM reads FE FF, so the high byte comes first.**
        [missing] **There is no BOM**, so the machine's own order is assumed: low byte first.
        [required] **But an incremental decoder insists on a BOM.**
        [signature] **EF BB BF is a BOM, and is skipped.**
       *[unsigned] **There is no BOM to skip.**
    }
    .why = { $verdict ->
        [signature] UTF-8 has no byte order, so here it is only a signature. Plain `utf-8` would keep it, as U+FEFF.
        [unsigned] `utf-8-sig` reads text with or without one.
       *[other] A byte order mark tells a reader which end of each unit comes first. It is not part of the text.
    }
    .mark = BOM
step-signed = **EF BB BF is put in front of { $old }**, giving { $block }.
    .why = That is U+FEFF in UTF-8: a signature by which some Windows programs recognise the encoding.
    .mark = BOM
step-special = { $verdict ->
        [found] **This character is one of the special cases.**
       *[absent] **This character is none of the { $count } special cases**, so the table is next.
    }
    .why = This codec shares its tables with a relative. The few characters on which they differ are checked one by one.
step-map-row = { $verdict ->
        [encoding] **The code point's high byte, { $high }, picks a row**, whose cells run from { $bottom } to { $top }.
        [decoding] **The first byte, { $high }, picks a row of `{ $table }`**, whose cells run from { $bottom } to { $top }.
        [outside] **Row { $high } of `{ $table }` runs from { $bottom } to { $top }**, and { $low } is outside it.
       *[empty] **Row { $high } of `{ $table }` is empty.**
    }
    .why = { $verdict ->
        [encoding] To save space, a row stores only the cells from its bottom to its top. The low byte, { $low }, lies between them. All these numbers are hex.
        [decoding] To save space, a row stores only the cells from its bottom to its top. The second byte, { $low }, lies between them. All these numbers are hex.
       *[other] One byte picks a row and the other a cell, so this table has no answer. If the codec has another table, that is tried next.
    }
step-map-cell = { $verdict ->
        [empty] **The cell for { $low } is empty.**
        [code] **The low byte, { $low }, picks a cell**, which holds the code { $value }.
       *[character] **The second byte, { $low }, picks a cell**, which holds U+{ $value }.
    }
    .why = Its place in the row is { $low } − { $bottom } = { $index }, in hex. No formula links characters to codes: they are simply listed.
step-page = { $verdict ->
        [decoding] **In `{ $name }`, { $byte } means { $ch }.**
        [encoding] **`{ $name }` has { $ch } at { $byte }.**
        [undefined] **In `{ $name }`, the entry for { $byte } is empty.**
       *[absent] **{ $ch } is nowhere in `{ $name }`.**
    }
    .why = { $verdict ->
        [decoding] A code page is a table of 256 characters. It reads each byte alone, whatever that byte was meant to be part of.
       *[other] A code page is a table of at most 256 characters, one for each byte. Python's messages call it `charmap`.
    }
step-rule = { $rule ->
        [pair] **{ $from } is split into the surrogate pair { $to }.**
        [unpair] **The surrogate pair { $from } joins to make { $to }.**
        [little-endian] **Low byte first, { $from } is { $to }.**
        [big-endian] **High byte first, { $from } is { $to }.**
        [escape] **{ $from } is spelled `{ $to }`.**
        [astral] **{ $from } is beyond the table.**
        [set-top-bits] **The code's top bit is 0**, so each byte gets its top bit set: { $to }.
        [extension] **The code's top bit is 1**, so it is sent as it is: { $to }.
        [not-standard] **The code's top bit is 1**, so this codec cannot use it.
        [flip-top-bits] **With their top bits flipped, { $from } are { $to }.**
        [excluded] **{ $from } is kept away from the shared table.**
        [four-bytes] **By counting, { $from } is { $to }.**
        [shift] **HZ changes mode here**: { $from } gives { $to }.
        [kana] **As half-width katakana, { $from } is { $to }.**
        [fold] **Shift JIS arithmetic turns { $from } into { $to }.**
        [private] **As a user-defined character, { $from } is { $to }.**
        [third-set] **The code's top bit is 1**, so it takes three bytes: { $to }.
       *[letters] **Letter by letter, { $from } is { $to }.**
    }
    .why = { $rule ->
        [pair] It does not fit in 16 bits. Subtracting 0x10000 leaves 20 bits. The top ten are added to D800, and the bottom ten to DC00.
        [unpair] Each half carries ten bits. They are put side by side, and 0x10000 is added.
        [little-endian] This order is called little-endian. It is the one that x86 and most ARM machines use.
        [big-endian] This order is called big-endian. The bytes come just as the number is written.
        [escape] This codec writes characters the way a Python literal would, so it never fails.
        [astral] This codec's table has rows only up to U+FFFF.
        [set-top-bits] A 0 marks a code from the basic standard: GB2312 for Chinese, JIS X 0208 for Japanese, KS X 1001 for Korean. Setting the bits keeps its bytes apart from ASCII.
        [extension] A 1 marks a character that the basic standard lacks, and the extension added. Its second byte may look like ASCII.
        [not-standard] The table is shared with a larger set. A 1 marks a character that only the larger set has.
        [flip-top-bits] The basic standard numbers its rows and cells from 21 to 7E. Its table is tried with those numbers.
        [excluded] GB2312 has it at A1 A4, but GBK gives that code to U+00B7.
        [four-bytes] GB18030 numbers all that its tables lack, in order, and writes the number as four digits in bases 126, 10, 126 and 10.
        [shift] HZ uses only ASCII bytes. 7E 7B starts a run of GB2312 codes, and 7E 7D ends it.
        [kana] These keep the one-byte codes of an older standard, exactly FEC0 below their code points.
        [fold] Two rows of the JIS table share each first byte, which leaves room for ASCII and the one-byte katakana.
        [private] Windows pairs the first bytes F0 to F9 with Unicode's private-use area, in order.
        [third-set] A 1 marks the rarer characters of JIS X 0212, which EUC-JP announces with 8F.
       *[letters] EUC-KR lacks most Hangul syllables, and spells one as a filler and its three letters.
    }
step-mapped = **{ $bytes } is { $ch }**, and goes into slot { $index }.
    .why = The slot holds only the code point. The string keeps no trace of the encoding that it came from.
step-decoded = **{ $count } bytes have given { $length } characters**: { $text }
    .why = A codec cannot tell whether these are the characters that were meant. Bytes from another encoding often decode without an error, as garbage.
    .mark = decode
step-emit = **{ $ch }, at index { $index }, is written as { $bytes }.**
    .why = Bytes carry no label. Whoever reads them must be told which encoding this was.
step-emitted = **{ $length } characters have been encoded**, as { COUNT($count, "byte") }.
    .why = The loop takes one character at a time. Every step shows the working for each of the first 32.
step-unshift = **7E 7D closes the run of GB2312 codes.**
    .why = HZ text must end in ASCII mode.
step-new-decoder = **An incremental decoder for `{ $name }` is made.**
    .why = It takes bytes in chunks, as they arrive from a socket or a file, and can wait for the rest of a character.
step-chunk = { $kept ->
        [0] **A chunk of { COUNT($count, "byte") } arrives.**
       *[other] **A chunk of { COUNT($count, "byte") } arrives**, and { $bytes } is put in front of it.
    }
    .why = { $kept ->
        [0] Nothing is waiting from an earlier call.
       *[other] That is what the last call could not use yet.
    }
    .mark = chunk
step-pending = { $kept ->
        [0] **Nothing is left pending.**
       *[other] **{ $bytes } is kept for the next call.**
    }
    .why = { $kept ->
        [0] The chunk ended between two characters.
       *[other] The chunk ended inside a character. A plain `decode` would have raised an error here.
    }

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
        [clear] **{ $ch } lands on bit { $bit }, which is dark**: this end stops.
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
        [unicode] Exactly 29 characters count as whitespace. Being invisible is not enough: U+200B and U+FEFF are not among them.
       *[bytes] Bytes have no encoding, so only these six count as whitespace.
    }
step-byte-probe = { $side ->
        [left] From the left,{" "}
       *[right] From the right,{" "}
    }{ $verdict ->
        [goes] **{ $byte }, at offset { $index }, is in the argument**, so it goes.
       *[stays] **{ $byte } is not in the argument**: it stays, and this end stops.
    }
    .why = The argument is a set of bytes. `bytes` uses no mask: `memchr` searches the argument each time.
step-strip-rest = { $side ->
        [left] From the left,{" "}
       *[right] From the right,{" "}
    }**{ $count } more go** in the same way.
    .why = A long run is folded into one step.
step-affix = { $extra ->
        [0] **This time just the argument's { $meant } characters went**, but only by luck.
       *[other] **{ $count } characters went, not { $meant }.**
    }
    .why = The argument is a set of characters, not a piece of text. To remove exactly that text, once, use `{ $method }`.

## Building

step-unchanged = **The result is { $block } itself.**
    .why = { $cause ->
        [whole] Nothing is cut off, and the object can never change, so a copy would be a waste.
        [empty] The other operand is empty, so there is nothing to add and nothing to copy.
        [once] Repeating it changes nothing here, so no copy is made.
        [only] With one item there is nothing to join.
       *[interned] It is interned already.
    }
step-part = **The part from { $start } up to { $end } is wanted**: { $length } in all.
    .why = A `str` or `bytes` never changes, and never points into another. The part has to be an object of its own.
step-item = **Index { $index } holds { $ch }.**
    .why = All slots have the same width, so it is found at once, at byte { $index } × { $kind } = { $offset }. Python has no character type: the result is a string.
step-picked = **{ $count } are picked out into { $block }**, in steps of { $stride }.
    .why = They are not side by side in this order, so each is copied by itself.
step-match = { $verdict ->
        [found] **This end matches { $block } exactly**, so that much is cut off, once.
       *[absent] **This end does not match { $block }**, so nothing is cut off.
    }
    .why = `{ $method }` compares the argument as one piece of text, in order.
    .mark = compare
step-total = **The { $count } pieces need { COUNT($length, "slot") } of { COUNT($kind, "byte") }**: { $size } bytes, as { $block }.
    .why = { $kind ->
        [1] The lengths are added up first, so one allocation is enough.
       *[other] The lengths are added up first, so one allocation is enough. The widest piece sets the width of every slot.
    }
    .mark = allocate
step-copy-in = **Copying from { $from } into { $block }** fills { COUNT($count, "slot") }, from slot { $index } on.
    .why = Slots of the same width are copied as they are. Narrower ones are padded with zero bytes.
step-copy-rest = **{ COUNT($count, "more piece") } copied** into { $block }.
    .why = A long run is folded into one step.
step-repeated = **{ $block } is filled with { $from }, { $times } times over.**
    .why = The final size was known, so it took one allocation, and nothing but copying.
step-unbind = **The name `{ $name }` lets go of { $block } early.**
    .why = It is about to be assigned anyway. Now nobody else can see the string, so changing it is safe. From 3.11, only a function's local names do this.
step-cannot-grow = **{ $block } cannot be extended in place**, so a new string is made.
    .why = { $cause ->
        [shared] Something else refers to it, and must not see it change.
        [hashed] Its hash has been worked out, as for every literal, so it may be a key somewhere and must not change.
       *[narrow] Its layout cannot hold the characters that are being added.
    }
step-in-place = **{ $block } grows in place**, from { $before } to { $size } bytes.
    .why = Strings never change as far as a program can tell. With no other reference, `realloc` saves making a new one.
    .mark = grow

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
