# For each C function: what it is for, and our own .code for it. `@key` marks the line on which that step happens,
# and what follows ` # ` is a note of the C macros at work there.

## Reading, compiling and running

fn-run_mod = It compiles one piece of source, runs it, and throws the code away.
    .code =
        compile the source
        run the code @summary @unrun @stop
        drop the code and its constants @done
fn-_PyPegen_run_parser = It reads tokens and builds a syntax tree.
    .code =
        for each token:
            make an object of a literal
            join literals that are adjacent @untraced
fn-_PyAST_Compile = It turns a syntax tree into bytecode and a table of constants.
    .code =
        work out constant expressions @fold @unfolded @untraced
        warn of "is" with a literal @warn
        for each constant:
            hash it @hash
            if an equal one exists: use that @reuse
            if it looks like a name: intern it @intern @not-interned
fn-_PyEval_EvalFrameDefault = It runs bytecode, one instruction at a time.
    .code =
        for each instruction: @pass @condition @break @continue
            load a constant or a name
            or pass arguments to a call @wide-chars
            or apply a function or operator @untraced @array-written @array-shifted @lined-up @found-at @not-found @unchanged @new-decoder @is @computed @warn @file-write @close @c-result @bom @empty @exception @idea @output
            or see if a string may be extended @must-copy @unbind
            or bind or delete a name or item @bind @bind-other @import @define @delete @store-into
            or enter or leave a frame @call-python @return @yield @resume
            or raise or catch an exception @throw @catch
            or hand on an expression's value @value @discard
fn-PyErr_PrintEx = It reports an exception that nothing caught.
    .code =
        keep the exception in sys
        print its type and message @raise
fn-string-token = The parser has reached a token in quotes.
    .code =
        parse the token's text
        put the object in the syntax tree
fn-_PyPegen_parse_string = It takes a literal apart, and picks the way to make its object.
    .code =
        read the prefix, skip the quotes
        if it is a bytes literal: @bytes-literal
            copy it, undoing any escapes
        else: decode it to a str @literal
        warn of an unknown escape @warn
        return the object @constant
fn-_PyPegen_decode_string = A literal with no backslash can go straight to the UTF-8 decoder.
    .code =
        if it is raw or has no backslash:
            decode it as UTF-8
        else: decode it with escapes
fn-decode_unicode_with_escapes = It prepares a literal for the escape decoder, which reads only ASCII.
    .code =
        allocate 6 bytes for each byte @rewrite
        copy ASCII; spell the rest as \U @rewritten
        run the escape decoder on that
        free the scratch space
fn-decode_utf8 = It decodes one run of non-ASCII bytes into a temporary string.
    .code =
        find where the non-ASCII bytes end
        decode them as UTF-8
fn-_PyUnicode_DecodeUnicodeEscapeInternal2 = It turns backslash escapes into the characters that they name.
    .code =
        start a writer, one slot per byte @empty
        until the input ends:
            if no backslash: store the byte @plain @mapped
            if cut and more may come: stop @held-back
            if a broken escape: it is an error @invalid
            else: store its character @escape
        finish the writer @unescaped
fn-_PyUnicode_DecodeUnicodeEscapeStateful = This is the `unicode_escape` codec: the decoder that literals use.
    .code =
        decode the escapes
        warn of the first unknown one @warn
fn-_PyBytes_DecodeEscape2 = It turns backslash escapes into the bytes that they name.
    .code =
        start a bytes writer
        until the input ends:
            if no backslash: store the byte @plain
            else: store the escape's value @byte-escape
        finish the writer

## Methods and builtins

fn-unpack = It turns the Python arguments into C values.
    .code =
        check and unpack the arguments
        call the code that does the work @file-write @output @untraced
fn-forward = It is a thin wrapper that passes the work on.
    .code =
        pass the arguments on @file-write @output @untraced
        return what comes back
fn-_PySys_GetSizeOf = It asks an object how much memory it owns.
    .code =
        ask the object's __sizeof__:
            header + slots + terminator @sizeof
            + any buffer that it owns

## Making strings and bytes

fn-from-units = It copies code points into the narrowest string that holds them.
    .code =
        if there are none: return '' @empty
        if one: return that character
        find the largest character
        allocate a string that fits it @exact
        copy, narrowing if need be @filled
fn-find-max = The largest character decides the width of every slot.
    .code =
        look through the characters
        return the width that they need @max-char
fn-unicode_char = It makes a string of one character.
    .code =
        if it is up to U+00FF: share it
        else: allocate one slot, store it @exact
fn-get_latin1_char = The first 256 characters each have one shared string.
    .code =
        find the character in the table
        return a reference to its string @one-char
fn-PyUnicode_New = It allocates a string's header and slots as one block.
    .code =
        if length is 0: return '' @empty
        choose header and kind by maxchar
        malloc header + (length+1) × kind @malloc
        fill in header and terminator @str-header
        leave the slots unwritten
fn-resize_compact = It changes the number of slots in a string that nobody else has seen.
    .code =
        size = header + (length+1) × kind
        realloc the block; it may move @realloc
        set length, write the terminator
fn-_copy_characters = It copies characters between strings of any two widths.
    .code =
        if the count is 0: return
        check that both are strings # PyUnicode_Check, PyType_FastSubclass, PyType_HasFeature
        copy, widening if the kinds differ @copy-chars
fn-unicode_result = A finished string may turn out to be one that is shared.
    .code =
        if it is one character ≤ U+00FF:
            free it
            return the shared string @one-char
fn-unicode_dealloc = The last reference to a string has gone.
    .code =
        take it out of the interned table
        free its buffers, then its block @free
fn-PyBytes_FromStringAndSize = It makes a `bytes` object of a given size.
    .code =
        if it is empty: share b'' @empty
        if it is one byte: share that @one-byte
        allocate the object
        copy the bytes in, if any are given @bytes
fn-_PyBytes_FromSize = It allocates the header and data of a `bytes` as one block.
    .code =
        if size is 0: return b'' @empty
        malloc 32 + size + 1 @malloc
        fill in header and terminator @bytes-header
fn-_PyBytes_Resize = It changes the size of a byte string that nobody else has seen.
    .code =
        realloc the block; it may move @realloc
        set ob_size, write the terminator
fn-object_dealloc = The last reference to a byte string has gone.
    .code =
        free the block @free

## The writers

fn-_PyUnicodeWriter_Init = It prepares a writer that has no buffer yet.
    .code =
        set every field to zero @writer-clear
        min_char = 0x7F
fn-_PyUnicodeWriter_InitWithBuffer = It prepares a writer to carry on in a string that exists.
    .code =
        set every field to zero @writer-clear
        buffer = the string
        refresh the other fields from it
        min_length = size
fn-_PyUnicodeWriter_Update = It copies what the writer needs to know from the buffer's header.
    .code =
        note the largest character it holds # PyUnicode_MAX_CHAR_VALUE
        note where its slots start # PyUnicode_DATA
            just after the header # _PyUnicode_COMPACT_DATA
            unless it is an old-style string # PyUnicode_IS_COMPACT, _PyUnicode_NONCOMPACT_DATA
        note their width and number # PyUnicode_KIND, PyUnicode_GET_LENGTH @writer-update
fn-_PyUnicodeWriter_PrepareInternal = What comes next does not fit, so the buffer must change.
    .code =
        if there is no buffer yet:
            allocate one @first-buffer
        else if it is too narrow:
            allocate a wider one @widen @widen-ahead
            copy what is written so far
            free the old one # Py_SETREF @switch
        else if it is too short:
            grow it, with spare if overallocate @grow
        refresh the writer's fields
fn-_PyUnicodeWriter_WriteCharInline = It appends one character, making room for it first.
    .code =
        if it is too wide, or there is no slot: # _PyUnicodeWriter_Prepare
            make room
        store it in slot pos # PyUnicode_WRITE @store
        move pos on by one
fn-_PyUnicodeWriter_WriteStr = It appends a whole string, making room for it first.
    .code =
        if it may be the only write: borrow it @borrow
        else: make room, and copy it
        pos += its length @store-str @piece-copied
fn-_PyUnicodeWriter_Finish = It turns the writer's buffer into the final string.
    .code =
        take the buffer from the writer
        if pos is 0: free it, return '' @empty
        if pos < size:
            shrink it to pos slots @shrink
        return it, or its shared twin @full
fn-_PyUnicodeWriter_Dealloc = It cleans up after a failure.
    .code =
        drop the buffer @abandon
fn-_PyBytesWriter_Alloc = It starts a bytes writer with room for the expected output.
    .code =
        start in the small buffer @bytes-writer
        reserve the size asked for
fn-_PyBytesWriter_Prepare = It makes sure that the bytes writer has enough room.
    .code =
        add up the room needed
        if there is too little: resize @bytes-grow
fn-_PyBytesWriter_Finish = It turns what was written into a `bytes` of exactly that size.
    .code =
        if nothing was written: return b'' @empty
        if it is in the small buffer:
            copy it to a new object
        else: trim the object to fit @trim @full

## Decoding

fn-PyUnicode_FromEncodedObject = It finds the bytes inside the object that is to be decoded.
    .code =
        if there are no bytes: return '' @empty
        decode the object's data
fn-PyUnicode_Decode = It chooses a decoder by the encoding's name.
    .code =
        if no name is given: use UTF-8
        tidy the name's case and dashes
        if it is a common one: call it @shortcut
        else: search the codec registry @no-shortcut
fn-PyUnicode_DecodeUTF8Stateful = It is the public door to the UTF-8 decoder, which every literal goes through too.
    .code =
        pass on the bytes, the handler,
        and whether more may follow
fn-utf8-guessing = This is the UTF-8 decoder. It hopes for ASCII, and has a writer to fall back on.
    .code =
        share '' and single ASCII bytes @empty @decode
        allocate an ASCII slot per byte @guess
        copy bytes while they are ASCII @not-ascii
        if that was all: return it @all-ascii
        give the buffer to a writer @writer
        until the input ends:
            run the loop for this width # PyUnicode_IS_ASCII
            if too wide: widen, write it
            if cut and more may come: stop @held-back
            if the bytes are bad: @invalid
                apply the error handler @ignore @replace @smuggle
        finish the writer
fn-utf8-scanning = This is the UTF-8 decoder. It looks at the bytes before it allocates.
    .code =
        share '' and single ASCII bytes @empty @decode
        find the first non-ASCII byte
        if there is none:
            allocate, copy and return @exact @filled
        if counting is safe:
            count, guess a width, allocate @sized
        else: an ASCII slot per byte @uncounted
        if kind is 1: copy the ASCII start @prefix
        decode the rest with a writer @writer
        finish the writer
fn-unicode_decode_utf8_impl = It runs the inner loop again and again, dealing with whatever stops it.
    .locals = s = &starts[{ $read }]
    .code =
        until the input ends:
            run the loop for this width # PyUnicode_IS_ASCII
            if too wide: widen, write it
            if cut and more may come: stop @held-back
            if the bytes are bad: @invalid
                apply the error handler @ignore @replace @smuggle
fn-ascii_decode = It copies bytes for as long as they are ASCII, as fast as it can.
    .locals = p = &start[{ $read }]; q = &dest[{ $written }]
    .code =
        if the input starts on a word: # _Py_IS_ALIGNED
            for each whole word of 8 bytes: # _Py_ALIGN_DOWN
                if a top bit is set: stop @ascii-word-fails
                copy all 8 to the slots # PyUnicode_1BYTE_DATA @ascii-words
            copy single ASCII bytes @ascii-byte
        else: scan first, then copy @ascii-scan
        return how many were copied
fn-find_first_nonascii = It looks for a byte whose top bit is set, eight bytes at a time.
    .code =
        for each word of 8 bytes:
            if a top bit is set: say where @scan
        return the length: all ASCII @scan-ascii
fn-utf8_count_codepoints = It counts characters without decoding or checking them.
    .code =
        for each word of 8 bytes:
            count those not 10xxxxxx @count
fn-utf8-decode = This is the inner loop, compiled once for each width of slot.
    .locals = s = &input[{ $read }]; ch = { $ch }; p = &data[{ $written }]
    .code =
        until the input ends: @chars
            if 8 ASCII bytes: store them @word
            read the first byte's markers
            check the bytes that follow # IS_CONTINUATION_BYTE
            join the bits into a character
            if it is too wide: hand it back # STRINGLIB_MAX_CHAR @too-wide
            store it in the next slot @char
        on leaving, update pos @run
fn-PyUnicode_DecodeASCII = It decodes ASCII, in which any byte from 80 on is an error.
    .code =
        share single ASCII bytes @decode
        allocate an ASCII slot per byte @guess
        copy bytes while they are ASCII @not-ascii
        if that was all: return it @all-ascii
        give the buffer to a writer @writer
        for each remaining byte:
            if it is ASCII: store it @plain
            else it is bad: @invalid
                apply the error handler @ignore @replace @smuggle
        finish the writer
fn-PyUnicode_DecodeLatin1 = In Latin-1 each byte is its own code point, so nothing can fail.
    .code =
        treat the bytes as code points

## Encoding

fn-PyUnicode_AsEncodedString = It chooses an encoder by the encoding's name.
    .code =
        if no name is given: use UTF-8
        tidy the name's case and dashes
        if it is a common one: call it @shortcut
        else: search the codec registry @no-shortcut
fn-unicode_encode_utf8 = It makes a `bytes` of a string's UTF-8.
    .code =
        if the UTF-8 exists: copy that @cached
        run the encoder for its kind
        finish the bytes writer
fn-utf8-encoder = This is the encoding loop, compiled once for each width of slot.
    .locals = i = { $read }; ch = { $ch }; p = &output[{ $written }]
    .code =
        reserve room for the worst case @reserve @reserve-heap
        for each character: @encode-chars
            if it is a surrogate: @unencodable
                apply the error handler @substitute @emitted
            else: write 1 to 4 bytes @encode-char
        return where the output ends @encoded

## Showing values

fn-sys_displayhook = The prompt shows the value of an expression.
    .code =
        let go of the last value, _
        write the repr and a line end
        keep the value as _
fn-PyFile_WriteObject = It writes any object to a text file.
    .code =
        take its repr, or for print its str @untraced
        call the file's write method
fn-PyObject_Repr = It asks the object's type for its repr.
    .code =
        call the type's repr function @untraced
fn-unicode_repr = It spells a string the way you would type it.
    .code =
        measure: which characters print? @measure
        choose ' or " and allocate
        write quotes, text and escapes @repr
fn-PyBytes_Repr = It spells bytes the way you would type them.
    .code =
        measure: which bytes print as ASCII? @measure
        choose ' or " and allocate
        write b, quotes, text and escapes @repr
fn-_io_TextIOWrapper_write_impl = A text file, such as standard output, takes text and passes on bytes.
    .code =
        encode it with the file's codec @to-terminal @idea
        send the bytes on @output
