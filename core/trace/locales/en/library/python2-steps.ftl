## Python 2's objects, conversions, literals and printing

step-new-unicode = { $verdict ->
        [fresh] **A `unicode` takes two allocations**: a header, { $block }, and { $size } bytes of buffer, { $buffer }.
        [header] **A freed header is reused** as { $block }, and { $size } bytes are allocated for its buffer, { $buffer }.
        [both] **A freed header and its buffer are reused**, as { $block } and { $buffer }, with no allocation.
       *[grown] **A freed header is reused** as { $block }, and its old buffer, { $buffer }, grows to { $size } bytes.
    }
    .why = Python 2 keeps freed headers on a free list, with any short buffer, and looks there first. The list starts empty here.
step-room = **The `unicode` { $block } gets { COUNT($length, "slot") } of { $kind } bytes**, in a buffer of its own, { $buffer }.
    .why = { $guess ->
        [per-byte] There cannot be more characters than input bytes.
        [per-unit] Each unit of the input takes a known number of slots.
        [join] `join` starts with 100, and doubles them when they run out.
       *[exact] The length is known.
    }{" "}Python 2 has one width for all text, so it never widens.
    .mark = allocate
step-shelve = { $verdict ->
        [kept] **{ $block } is no longer needed**, and goes on the free list with its buffer.
       *[freed] **{ $block } is no longer needed**: its buffer is freed, and its header goes on the free list.
    }
    .why = Python 2 keeps up to 1,024 headers for reuse, and the buffers of those under nine characters.
step-implicit = { $direction ->
        [decode] **A hidden step: Python 2 decodes the `str` { $block } as `{ $encoding }`.**
       *[encode] **A hidden step: Python 2 encodes the `unicode` { $block } as `{ $encoding }`.**
    }
    .why = { $cause ->
        [add] Bytes and text cannot be joined as they are.
        [join] Bytes and text cannot be joined as they are.
        [compare] Bytes and text cannot be compared as they are.
        [in] Bytes and text cannot be compared as they are.
        [percent] Once `%` meets any `unicode`, everything must be `unicode`.
        [format] `format` turns each value into the type of its template.
        [encode] Only text can be encoded, and this is already bytes.
        [bytes] Only bytes can be decoded, and this is already text.
        [str] `str()` must give bytes.
        [unicode] `unicode()` was not told an encoding.
        [pipe] A pipe has no encoding of its own.
       *[method] The method has been given both bytes and text.
    }{" "}It uses the default encoding, which has nothing to do with the file or the terminal.
    .mark = hidden step
step-defenc = **{ $owner } keeps those bytes, { $block }**, in its field `defenc`.
    .why = C code is lent a pointer to them, so they must last as long as the text does.
step-unequal = **The bytes are not valid `{ $encoding }`, so the two count as unequal.**
    .why = A comparison does not raise the error. It only warns, once for each line number. At the prompt, every statement starts at line 1.
step-reload = **`reload(sys)` brings `sys.setdefaultencoding` back.**
    .why = Start-up deletes that function on purpose. Reloading restores the module as it was first made.
step-default-encoding = **The default encoding is now `{ $name }`.**
    .why = Every hidden conversion uses it, in libraries too. If it is not what the bytes are in, errors turn into wrong text.
    .mark = default
step-typed = **The terminal sends this line as { $sent } bytes of `{ $encoding }`.**
    .why = Python 2 looks that codec up, and recodes the line as { $count } bytes of UTF-8 for the tokenizer. It notes where they came from.
step-old-literal = { $way ->
        [copied] **The compiler meets a `str` literal**: { COUNT($count, "byte") } between the quotes.
        [recoded] **The compiler meets a `str` literal**, which is by now { COUNT($count, "byte") } of UTF-8.
       *[other] **The compiler meets a `unicode` literal**: { COUNT($count, "byte") } between the quotes.
    }
    .why = { $way ->
        [copied] In Python 2 a `str` is bytes. They are kept as they stand in the source, whatever they mean.
        [recoded] In Python 2 a `str` is bytes, and should have the source's own. The tokenizer's recoding has to be undone.
        [utf8] The `u` asks for text, so these bytes are decoded, as UTF-8.
       *[latin1] The `u` asks for text. Each byte becomes the character with its number, as in Latin-1.
    }
step-re-encode = **The literal's text is encoded back to `{ $encoding }`.**
    .why = That is the encoding of the source, so the `str` ends up with the bytes that the file or the terminal had.
    .mark = re-encode
step-route = { $verdict ->
        [print] **`print` asks for the `{ $class }` raw.**
       *[echo] **The prompt asks for the `{ $class }` as a repr.**
    }
    .why = { $verdict ->
        [print] Echo and `print` call the same function, and differ in one flag. `Py_PRINT_RAW` means no quotes and no escapes.
       *[echo] Echo and `print` call the same function, and differ in one flag. 0 means the form that you could type back in.
    }
    .mark = show
step-print-encode = **Text cannot be sent as it is, so it is encoded as `{ $encoding }`.**
    .why = That is the terminal's encoding. A `str` would skip this step, and reach the terminal in whatever encoding it has.
step-printer = { $verdict ->
        [own] **A `str` can print itself**, with `string_print`.
        [repr] **A `unicode` cannot print itself**, so its repr is built first.
        [str] **A `unicode` cannot print itself**, so it is made into a `str` first.
        [items] **A list or tuple prints the repr of each item**, even under `print`.
       *[other] **The value is printed as ASCII text.**
    }
    .why = { $verdict ->
        [own] Its type has a `tp_print` function, which writes straight to the C library's file.
        [repr] Its type has no `tp_print`. The repr is a `str`, which is then printed raw.
        [str] Its type has no `tp_print`, and a pipe has no encoding to have converted it earlier.
        [items] The raw flag is not passed on, which is why text inside a list shows as escapes.
       *[other] The inner work is shown only for strings.
    }
step-softspace = { $verdict ->
        [space] **A space is written first**, because `softspace` is set.
        [set] **`softspace` is set**, so another item would get a space before it.
        [clear] **`softspace` stays clear**, because the item ends in a line end or a tab.
        [newline] **`print` ends the line**, and clears `softspace`.
       *[flush] **The open line is ended.**
    }
    .why = `softspace` is a flag on the file, which says that a line has been started. A comma after the last item leaves the line open.
step-repr-room = **The repr gets a `str`, { $block }, with room for { $count } bytes.**
    .why = That is the quotes, and { $length } × { $each } for the longest escape. It does not measure first, and will shrink it afterwards.
    .mark = repr
step-quote = **The quoted form opens with `{ $text }`.**
    .why = It uses double quotes only if the text has a single quote and no double one.
step-spell = { $verdict ->
        [plain] **{ $unit }, at index { $index }, is written as itself.**
       *[escape] **{ $unit }, at index { $index }, is written as `{ $text }`.**
    }
    .why = { $verdict ->
        [plain] It is printable ASCII.
       *[escape] Python 2 spells all but printable ASCII with a backslash, so the result looks the same on any terminal.
    }
step-spell-rest = **The other { $count } are written** in the same way.
    .why = A long run is folded into one step.
step-spelled = **The closing quote ends it**: { $count } ASCII bytes, with { COUNT($escaped, "escape") }.
    .why = Escapes are only how the value is shown. The object itself has no backslashes added to it.
step-fwrite = **`fwrite` sends { COUNT($count, "byte") } to the terminal, unchanged.**
    .why = It knows nothing of encodings. What you see is whatever the terminal makes of them.
    .mark = fwrite
exhibit-hidden = THE STEP THAT YOU DID NOT WRITE
exhibit-route = THE WAY TO THE TERMINAL
exhibit-spelling = THE QUOTED FORM
row-default = Default encoding
row-inserted = Python inserts
row-flags = Raw, or repr?
row-encode-first = Encode it first?
row-printer = Who prints it?
row-spelling = Spelling
