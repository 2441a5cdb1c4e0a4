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
    .why = A codec is the code that encodes and decodes. A few common ones are called directly; any other is looked up by name.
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
    .why = { $count ->
        [1] There is just one, which the `encodings` package registered at start-up.
       *[other] There are { $count }. The first is the one that the `encodings` package registered at start-up.
    }{" "}From here the work is done in Python.
step-search-cache = { $verdict ->
        [new] **The search function has not met `{ $key }` either.**
        [known] **The search function remembers `{ $key }`**, and answers at once.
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
        [four-each] No character takes more than four bytes of UTF-8.
       *[longest] That is enough even if every character needs the longest escape for its width.
    }
    .mark = encode
step-small-buffer = **The encoder reserves { COUNT($count, "byte") }** in a small scratch buffer, with no allocation.
    .why = { $guess ->
        [one-each] Each character takes one byte here, unless an error handler writes more.
        [two-each] It guesses two bytes for each character, and adds 16 to spare.
        [exact] The size is known in advance: a unit for each character and for any BOM, and in UTF-16 a second for each character past U+FFFF.
        [four-each] No character takes more than four bytes of UTF-8.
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
step-unshift = **{ $bytes } takes the text back to ASCII.**
    .why = A codec with a state must end in the one that it began in, or whatever follows would be misread.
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
        [sequence] **{ $bytes } is no character in this encoding**, at offset { $index }.
        [overlong] **{ $bytes } starts a sequence that UTF-8 forbids**, at offset { $index }.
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
        [sequence] Python 2 blames the whole sequence, so an ASCII byte in it is lost too.
        [overlong] It is longer than it needs to be, or past U+10FFFF.
       *[escape] `\x`, `\u` and `\U` take exactly 2, 4 and 8 hex digits, up to 10FFFF, and `\N` takes a name.
    } The error handler decides what happens next.
    .mark = bad bytes
step-ignore = **`ignore` skips { $bytes }.**
    .why = Nothing is written, and nothing in the result shows that data was lost.
step-replace = **`replace` puts U+FFFD, the replacement character, in place of { $bytes }.**
    .why = The result shows that something was lost, but not what.
step-smuggle = **`surrogateescape` keeps { $bytes } by hiding each byte in a surrogate**, here { $ch }.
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
        [namereplace] It spells each character by its Unicode name, or as a backslash escape if it has none.
       *[backslashreplace] It spells what failed as backslash escapes, in plain ASCII.
    }
step-overallocate = **The answer needs more room than was kept for it**, so over-allocation is turned on.
    .why = It is { COUNT($length, "character") } long, and the rest of the input still needs its slots: `min_length` rises to { $needed }.

## The C API

step-strlen = **`strlen` finds the zero byte** after { COUNT($count, "byte") }.
    .why = A C string carries no length, so it ends at its first zero, even if more bytes follow.
step-wide-chars = **The argument is passed as an array of { $count } `wchar_t`.**
    .why = On Linux each takes four bytes and holds one code point. On Windows each takes two, and they are UTF-16. `ctypes` makes this array, outside the trace.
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
