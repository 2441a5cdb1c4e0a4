## Reading a source file

step-file = **Python opens the script**, and finds { COUNT($count, "byte") }.
    .why = A file does not record how it was saved. Python never guesses: it goes by a BOM, a declaration, or its default.
    .mark = file
step-check-bom = { $verdict ->
        [found] **The file starts with EF BB BF**, the BOM of UTF-8.
        [utf-16] **The file starts with a BOM of UTF-16, which Python does not recognise.**
       *[absent] **The file does not start with a BOM.**
    }
    .why = { $verdict ->
        [found] A BOM (byte order mark) is a signature that some editors write first. It is skipped, and counts as declaring UTF-8.
        [utf-16] Source must keep ASCII as ASCII, so that a declaration can be read. These bytes are taken as the start of line 1.
       *[absent] A BOM (byte order mark) is the signature EF BB BF, which some editors write first to say UTF-8.
    }
step-read-line = **Line { $line } is read raw**: { COUNT($count, "byte") }, with no decoding.
    .why = { $ending ->
        [crlf] Its line end, 0D 0A, becomes a single 0A, so a file from Windows reads like any other.
        [cr] Its line end, a lone 0D, becomes 0A.
       *[lf] The tokenizer, which splits source into words, works on bytes. All of Python's own syntax is ASCII.
    }
step-no-cookie = { $verdict ->
        [next] **Line 1 declares no encoding**, but it has no code, so line 2 still may.
        [code] **Line { $line } is code, so no encoding is declared.**
       *[last] **Line 2 declares no encoding either**, and the search ends.
    }
    .why = A declaration is a comment such as `# coding: gbk`, on line 1 or 2.{" "}{ $default ->
        [bom] The BOM has already said UTF-8.
        [ascii] Without one, Python 2 allows only ASCII.
       *[utf8] Without one, Python 3 takes the file as UTF-8.
    }
step-cookie = { $verdict ->
        [raw] **The file is declared as `{ $name }`**, which needs no codec to read.
        [conflict] **The file is declared as `{ $name }`, but its BOM says `utf-8`.**
       *[codec] **The file is declared as `{ $name }`**, so a codec must read the rest.
    }
    .why = { $verdict ->
        [raw] Its lines stay as raw bytes. A declaration is only a claim: it does not change how the file was saved.
        [conflict] The two names are compared as text, so even `utf8` without its hyphen disagrees.
       *[codec] The tokenizer wants UTF-8, so the bytes will be decoded as `{ $normal }`, whether or not they were saved so.
    }
    .mark = declared
step-late-cookie = **Line { $line } names `{ $name }`, but too late.**
    .why = A declaration counts only on line 1, or on line 2 after a comment or a blank line. Here it is just a comment.
step-check-line = { $verdict ->
        [ascii] **Line { $line } is all ASCII**, so it passes.
        [utf8] **Line { $line } has the form of UTF-8**, so it passes.
        [declared] **Line { $line } is valid in the declared encoding**, so it passes.
       *[unchecked] **Line { $line } is not checked at all.**
    }
    .why = { $verdict ->
        [ascii] With nothing declared, Python 2 rejects any byte from 80 on, even in a comment.
        [utf8] With nothing declared, every line is checked, comments included.
        [declared] From 3.14, a declaration no longer turns the check off.
       *[unchecked] A declaration turns the check off. Wrong bytes are noticed only if a literal has to be decoded.
    }
step-bad-source = { $rule ->
        [ascii] **{ $byte }, on line { $line }, is not ASCII.**
        [utf8] **{ $byte }, on line { $line }, does not start valid UTF-8.**
       *[null] **Line { $line } has a zero byte.**
    }
    .why = { $rule ->
        [ascii] Nothing says what it means, and Python 2 will not guess. Declare the encoding that the file is saved in.
        [utf8] So the file was saved in some other encoding. Save it as UTF-8, or declare the one that it is in.
       *[null] Source may not have any. UTF-16 has one beside every ASCII character.
    }
    .mark = bad byte
step-attach = **The `{ $name }` codec takes over the reading.**
    .why = It was found in the codec registry.{" "}{ $amount ->
        [chunk] It decodes 8,192 bytes at a time, starting at this line's end, and an error's position counts from there.
        [line] It decodes a line at a time, so an error's position counts from the start of its line.
       *[piece] It decodes 72 bytes or more at a time, and an error's position counts from the start of that piece.
    }
step-recoded = **Line { $line } is decoded as `{ $name }`, and encoded again** as { $count } bytes of UTF-8.
    .why = That is what the tokenizer gets, for every line. If these are not the characters that you typed, the declaration is wrong.
    .mark = recode
step-file-read = **The file has been read**: { COUNT($lines, "line") }.
    .why = Its literals are still bytes of source code. The compiler turns them into objects next.
step-unrun = { $verdict ->
        [accepted] **Python accepts the file's bytes**, and the trace stops here.
       *[doubtful] **The file can be read, but one of its strings looks broken**, and the trace stops here.
    }
    .why = strscope cannot run this program, so nothing else in it has been checked. The note under the program says why.
exhibit-reading = WHAT THE TOKENIZER KNOWS
row-bom = BOM
row-cookie = Declared as
row-way = Way of reading
row-check = Check of the line
row-recoded = File → UTF-8
item-none = none
item-undecided = not decided
item-raw = raw bytes
item-by-codec = through a codec
item-ascii = only ASCII
item-utf8 = must be UTF-8
item-declared = must be as declared
item-unchecked = none
item-no-null = no zero bytes

## Data files

step-open = { $verdict ->
        [given] **`open` will treat `{ $name }` as `{ $encoding }`**, as the program asks.
        [locale] **No encoding is given, so `open` takes the locale's: `{ $encoding }`.**
        [utf8-mode] **No encoding is given, so `open` takes UTF-8.**
       *[binary] **`{ $name }` is opened as plain bytes.**
    }
    .why = { $verdict ->
        [given] A file holds only bytes, and nothing in it says what they mean. Naming the encoding makes the program work the same everywhere.
        [locale] That is a setting of the computer, and has nothing to do with the file. On Windows it is a code page. From 3.15 the default is UTF-8.
        [utf8-mode] UTF-8 mode is on, as it is by default from 3.15, so the locale is not asked. Without it, this line uses the locale's encoding.
        [python2] Python 2's `open` never decodes. What it reads is a `str` of bytes.
       *[binary] The `b` in the mode means that no codec is involved.
    }
    .mark = open
step-file-bytes = **The file gives { COUNT($count, "byte") }**, as { $block }.
    .why = Reading text is reading bytes and then decoding them, here as `{ $encoding }`.
    .mark = read
step-newlines = **Each `\r\n` or `\r` becomes `\n`**, in { $block }.
    .why = Text mode makes every system's line ends look alike, unless `newline=` is given.
step-file-write = **`{ $name }` gets { COUNT($count, "byte") }.**
    .why = { $count ->
        [0] There was nothing to write.
       *[other] They are { $bytes }. The file keeps no note of their encoding.
    }
    .mark = write
step-close = **The file is closed.**
    .why = Whatever was written is now there for the next `open`. A `with` does this by itself when its block ends.
