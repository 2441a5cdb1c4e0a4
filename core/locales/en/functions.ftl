# For each C function: what it is for, and our own .code for it. `@key` marks the line on which that step happens,
# and what follows ` # ` is a note of the C macros at work there.

## Reading, compiling and running

fn-run_mod = It compiles one piece of source, runs it, and throws the code away.
    .code =
        compile the source
        run the code @summary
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
        for each instruction: @pass @condition
            load a constant or a name
            or pass arguments to a call @wide-chars
            or apply a function or operator @untraced @new-decoder @is @computed @c-result
            or bind a name to a value @bind @bind-other @import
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
        call the code that does the work
fn-forward = It is a thin wrapper that passes the work on.
    .code =
        pass the arguments on
        return what comes back
fn-_PySys_GetSizeOf = It asks an object how much memory it owns.
    .code =
        ask the object's __sizeof__:
            header + slots + terminator @sizeof
            + any buffer that it owns

## Making strings and bytes

fn-PyUnicode_FromString = It makes a string from UTF-8 that ends in a zero byte.
    .code =
        size = strlen(text) @strlen
        refuse an impossible size # PY_SSIZE_T_MAX
        decode size bytes as UTF-8
fn-PyUnicode_FromStringAndSize = It makes a string from a given number of UTF-8 bytes.
    .code =
        if size < 0: raise SystemError
        if there is text: decode it
        if size is 0: return '' @empty
        up to 3.11: reserve empty room @warn
        from 3.12: raise SystemError
fn-PyUnicode_FromUnicode = It is the old name for making a string from wide characters.
    .code =
        if the pointer is NULL:
            reserve empty room @warn @empty
        else: call PyUnicode_FromWideChar
fn-PyUnicode_FromWideChar = It makes a string from an array of `wchar_t`.
    .code =
        if there are none: return '' @empty
        if one, up to U+00FF: share it
        find the largest character
        allocate a string that fits it @exact
        copy, narrowing each character @filled
fn-PyUnicode_FromKindAndData = It makes a string from code points of 1, 2 or 4 bytes each.
    .code =
        if size < 0: raise ValueError
        call the function for that kind
fn-PyUnicode_FromFormatV = It builds a message from a C format.
    .code =
        start a writer, with 100 slots spare
        write each piece and argument
        finish the writer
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
fn-_PyUnicode_New = It reserves a string in the layout from before Python 3.3.
    .code =
        allocate a PyUnicodeObject @malloc
        allocate length+1 wchar_t for wstr @legacy
        mark it as not ready # PyUnicode_IS_READY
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
fn-_PyBytes_Resize = It changes the size of a `bytes` that nobody else has seen.
    .code =
        realloc the block; it may move @realloc
        set ob_size, write the terminator
fn-object_dealloc = The last reference to a `bytes` has gone.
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
            grow it, +25% if overallocate @grow
        refresh the writer's fields
fn-_PyUnicodeWriter_PrepareKindInternal = It widens the buffer before any character asks for it.
    .code =
        maxchar = the most that kind holds
        prepare for that, at the same length
fn-_PyUnicodeWriter_WriteCharInline = It appends one character, making room for it first.
    .code =
        if it is too wide, or there is no slot: # _PyUnicodeWriter_Prepare
            make room
        store it in slot pos # PyUnicode_WRITE @store
        move pos on by one
fn-_PyUnicodeWriter_WriteStr = It appends a whole string, making room for it first.
    .code =
        if there is no buffer: borrow it
        else: make room, and copy it
        pos += its length @store-str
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
fn-_PyBytesWriter_Resize = It finds more room for the bytes writer, if it needs any.
    .code =
        add 25% if overallocate
        if there is an object: resize it
        else: allocate one, and
            move the small buffer into it @copy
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
    .code =
        until the input ends:
            run the loop for this width # PyUnicode_IS_ASCII
            if too wide: widen, write it
            if cut and more may come: stop @held-back
            if the bytes are bad: @invalid
                apply the error handler @ignore @replace @smuggle
fn-ascii_decode = It copies bytes for as long as they are ASCII, as fast as it can.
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
    .code =
        reserve room for the worst case @reserve @reserve-heap
        for each character: @encode-chars
            if it is a surrogate: @unencodable
                apply the error handler @substitute
            else: write 1 to 4 bytes @encode-char
        return where the output ends @encoded
fn-PyUnicode_AsUTF8AndSize = It lends C code a pointer to the string's UTF-8.
    .code =
        if there is no UTF-8 yet: make it
        return a pointer to it @cached
fn-unicode_fill_utf8 = It encodes a string once, and keeps the result with it.
    .code =
        encode into a bytes writer
        copy that to a new block, utf8 @cache
        drop the writer

## Error handlers

fn-unicode_decode_call_errorhandler_writer = It asks a registered handler what to put in place of bad bytes.
    .code =
        the first time, find the handler
        make or update the exception
        call the handler with it
        if the answer is long:
            raise min_length, overallocate @overallocate
        write the answer, then drop it
fn-unicode_encode_call_errorhandler = It asks a registered handler what to put in place of bad characters.
    .code =
        the first time, find the handler
        make or update the exception
        call the handler with it
fn-PyCodec_LookupError = Error handlers are functions, kept in a dict by name.
    .code =
        make a str of the name
        look it up, and free the str @handler
        if it is unknown: raise LookupError
fn-make-exception = A handler learns about an error from an exception object.
    .code =
        if there is no exception yet:
            create one @exception
        else: set its positions and reason @exception-reused
fn-PyUnicodeDecodeError_Create = It turns C values into the objects that the exception holds.
    .code =
        make a str of the codec's name
        copy the whole input to a bytes
        make a str of the reason
        call UnicodeDecodeError with them
fn-PyCodec_StrictErrors = This is the `strict` handler.
    .code =
        raise the exception @give-up
fn-raise_encode_exception = It raises a `UnicodeEncodeError`, with no handler to ask.
    .code =
        make or update the exception
        raise it
fn-plain-handler = This is an error handler: a function that is given the exception.
    .code =
        read what failed from the exception
        answer with text to stand for it @replacement
        and with where to go on
fn-PyCodec_SurrogatePassErrors = This is the `surrogatepass` handler.
    .code =
        if it is a surrogate, in a UTF:
            answer as for any character @replacement
        else: raise the exception @give-up
fn-PyCodec_SurrogateEscapeErrors = This is the `surrogateescape` handler.
    .code =
        if it is 80–FF, or U+DC80–U+DCFF:
            answer with the other one @replacement
        else: raise the exception @give-up
fn-backslashreplace = This is the `backslashreplace` handler.
    .code =
        allocate room for the escapes
        spell each as \x, \u or \U @replacement

## Showing values

fn-sys_displayhook = The prompt shows the value of an expression.
    .code =
        let go of the last value, _
        write the repr and a line end
        keep the value as _
fn-sys_displayhook_unencodable = It shows a value whose repr the terminal's encoding cannot carry.
    .code =
        take the repr again @retry-echo
        encode it with backslashreplace
        send those bytes @output
fn-PyFile_WriteObject = It writes any object to a text file.
    .code =
        take its repr, or for print its str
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
fn-_io_TextIOWrapper_write_impl = Standard output takes text, and passes on bytes.
    .code =
        encode it with the terminal's codec @to-terminal
        send the bytes on @output

## Finding a codec

fn-_PyCodec_InitRegistry = It sets up the codec registry, once, at start-up.
    .code =
        make the search list and the cache @registry
        register the error handlers
        import encodings @encodings
fn-PyCodec_Register = This is `codecs.register`.
    .code =
        check that it can be called
        append it to the search list @register
fn-find-and-call = It finds a codec by name, and runs it.
    .code =
        get the codec's function
        call it
fn-codec_getitem_checked = It takes the encode or decode function out of a `CodecInfo`.
    .code =
        look up a text encoding
        return one of its functions
fn-_PyCodec_LookupTextEncoding = It looks up a codec, and insists on one between text and bytes.
    .code =
        look up the name
        if it is not for text: raise @text-check
        return the CodecInfo
fn-_PyCodec_Lookup = This is the registry: a name goes in, and a codec comes out.
    .code =
        tidy the name, and intern it @intern
        if the cache has it: @cache-miss
            return that @cache-hit
        ask each search function @search-path
        if none knows: raise LookupError @unknown
        cache the answer, and return it @remember
fn-normalizestring = It makes the key under which a name is cached.
    .code =
        tidy each character @letter
        make a str of the result @tidied
fn-_Py_normalize_encoding = It reduces the many spellings of a name to one.
    .code =
        for each character: @letter
            keep a letter, digit or dot
            turn a run of others into one _
        return the result @tidied
fn-encodings-normalize_encoding = It makes a name fit to be a module's.
    .code =
        for each character: @letter
            keep a letter, digit or dot
            turn a run of others into one _
        return the result @tidied
fn-encodings-search_function = It is the one search function, and is written in Python.
    .code =
        if its own cache knows: answer @search-cache
        tidy the name
        look for it among the aliases @alias
        import that module, or the name
        if neither works: cache None
        cache the module's CodecInfo @codec-info
fn-builtin___import__ = This is `import`, called as a function.
    .code =
        find the module, and run it once @import-codec
        or raise ImportError
fn-getcodec = It picks a codec from the list in its C extension.
    .code =
        find the struct with this name
        wrap its address in a capsule @capsule
        make a codec object of that
fn-_multibytecodec___create_codec = It makes a Python object of a codec written in C.
    .code =
        take the pointer from the capsule
        keep it in a new MultibyteCodec @multibyte
fn-call-codec = It calls a codec as it would any Python function.
    .code =
        pack the arguments
        call the codec
        if it fails: say which codec
        return the first of its two results
fn-args_tuple = It packs the arguments for a codec.
    .code =
        put the object in a tuple
        add the handler's name, as a str
fn-_PyErr_FormatNote = It adds a line below the current exception's message.
    .code =
        build the text
        append it to __notes__ @note

## Codecs other than UTF-8

fn-signature-encode = This is UTF-8 behind a BOM.
    .code =
        encode as UTF-8
        return EF BB BF + that @signed
fn-signature-decode = This is UTF-8 that may start with a BOM.
    .code =
        if a BOM may be on its way: wait @empty
        if it starts with one: skip that @bom
        decode the rest as UTF-8
fn-one-byte-string = It encodes to ASCII or Latin-1, by copying if it can.
    .code =
        if the header says all fit: copy @cached
        else: go character by character
fn-unicode_encode_ucs1 = It writes each code point as one byte, up to a limit.
    .code =
        reserve a byte per character @output-buffer @small-buffer
        for each character: @emitted
            if under the limit: write it @emit
            else it is an error: @unencodable
                apply the error handler @substitute
        finish the bytes writer
fn-wide-decode = It decodes units of two or four bytes.
    .code =
        unless told the order: read a BOM @bom
        start a writer, a slot per unit @empty
        for each unit: @decoded
            join its bytes, and any pair @rule
            if cut and more may come: stop @held-back
            if it is bad: ask the handler @invalid
            else: store the character @mapped
        finish the writer
fn-wide-encode = It encodes to units of two or four bytes.
    .code =
        count the units, and make room @output-buffer @small-buffer
        unless told the order: write a BOM @bom
        for each character: @emitted
            if a surrogate: ask the handler @unencodable
                make room, write its answer @output-grow @substitute
            split it into units and bytes @rule
            write them @emit
        trim the result @trim @full @empty
fn-escape-encode = It spells a string with backslash escapes.
    .code =
        if nothing can need one: copy @cached @empty
        make room for the longest escapes @output-buffer @small-buffer
        for each character: @emitted
            choose itself or an escape @rule
            write that @emit
        trim the result @trim @full
fn-page-method = Every code page is this one line of Python, and a table.
    .code =
        call charmap with the page's table
fn-PyUnicode_DecodeCharmap = It decodes any code page, given its table.
    .code =
        if there are no bytes: return '' @empty
        start a writer, one slot per byte
        look each byte up
        finish the writer
fn-charmap_decode_string = It reads a code page's table, which is a string of 256 characters.
    .code =
        for each byte: @decoded
            character = table[byte] @page
            if undefined: ask the handler @invalid
            else: store it, widening first @mapped
fn-_PyUnicode_EncodeCharmap = It encodes to any code page, given its table.
    .code =
        make room for a byte per character @output-buffer @small-buffer @empty
        for each character: @emitted
            look for it in the table @page
            if it is there: write its byte @emit @output-grow
            else: deal with the error
        trim the result @trim @full
fn-charmap_encoding_error = It deals with characters that a code page lacks.
    .code =
        find how many in a row are lacking @unencodable
        raise, or get a replacement
        double the room if need be @output-grow
        write it, through the table @substitute
fn-incremental = It decodes one chunk of a stream.
    .code =
        data = what was kept + the chunk @chunk
        decode as much as is whole
        keep the rest @pending @bom

## CJK codecs

fn-multibytecodec_encode = It manages the output for every Chinese, Japanese and Korean encoder.
    .code =
        allocate 2 bytes a character + 16 @output-buffer
        run the codec's own loop
            if it stops: mend, and go on @output-grow
        go back to ASCII mode @unshift
        trim the result @trim @full @empty
fn-multibytecodec_encerror = It deals with whatever stopped a CJK encoder.
    .code =
        if a character has no code: @unencodable
            unless ignore or replace:
                make or update the exception @exception @exception-reused
                raise it, or ask the handler
            make room if need be @output-grow
            write the replacement, encoded @substitute
fn-multibyte-decode = It manages the writer for every Chinese, Japanese and Korean decoder.
    .code =
        if there are no bytes: return '' @empty
        start a writer, with no buffer yet
        run the codec's own loop
            if it stops: mend, and go on
        finish the writer
fn-multibytecodec_decerror = It deals with bytes that stopped a CJK decoder.
    .code =
        if ignore: skip them @ignore
        if replace: write U+FFFD @replace
        else: make or update the exception @exception @exception-reused
            raise it, or ask the handler
fn-internal_error_callback = It settles which error handler a CJK codec will use.
    .code =
        strict, ignore, replace: built in
        else: keep the name, as a str
fn-call_error_callback = It asks a registered handler, on behalf of a CJK codec.
    .code =
        find the handler by its name
        call it with the exception
fn-gbk_encode = This is GBK's own loop, from characters to bytes.
    .code =
        for each character: @emitted
            if it is ASCII: write it as it is
            try the special cases @special
            row = table[high byte] # TRYMAP_ENC @map-row
            code = row[low byte − bottom] @map-cell
            top bit 0: GB2312; 1: extension @rule
            write the two bytes # OUTBYTE1, OUTBYTE2 @emit @output-grow
fn-gbk_decode = This is GBK's own loop, from bytes to characters.
    .code =
        until the input ends: @decoded
            if ASCII: store it. Else take two @held-back
            try the special cases @special
            try GB2312, then the extension: @rule
                row = table[first byte] # TRYMAP_DEC @map-row
                cell = row[second − bottom] @map-cell
            if found: store the character # OUTCHAR @mapped
            else: stop, and report the byte @invalid
fn-cjk-encode = This is the codec's own loop, from characters to bytes.
    .code =
        for each character: @emitted
            if it is ASCII: write it as it is
            try any special cases @special
            row = table[high byte] # TRYMAP_ENC @map-row
            code = row[low byte − bottom] @map-cell
            work out the bytes @rule
            write them @emit @output-grow
fn-cjk-decode = This is the codec's own loop, from bytes to characters.
    .code =
        until the input ends: @decoded
            take one character's bytes @held-back
            try any special cases @special
            work out where to look @rule
            row = table[high byte] # TRYMAP_DEC @map-row
            cell = row[low byte − bottom] @map-cell
            if found: store the character # OUTCHAR @mapped
            else: stop, and report the byte @invalid

## Stripping

fn-strip-entry = This is what the method table leads to.
    .code =
        take at most one argument @method
        pass it on, with the ends to strip
fn-do_argstrip = It chooses between the two ways to strip.
    .code =
        if there are characters: strip those
        else: strip whitespace
fn-do_strip = It strips whitespace.
    .code =
        if the string is ASCII: use a table
        else: use the Unicode test # Py_UNICODE_ISSPACE
        from each end that is wanted: @strip-rest
            move in past whitespace @blank
        return what is between
fn-_PyUnicode_XStrip = It strips any of a set of characters.
    .code =
        make a mask of the argument
        from each end that is wanted: @strip-rest
            if the character's bit is 0: stop # BLOOM @probe
            if a search misses it: stop @false-positive
            move in by one, and repeat @stripped
        return what is between @affix
fn-make_bloom_mask = It sums up a set of characters in one 64-bit word.
    .code =
        mask = 0
        for each character:
            set bit (code point mod 64) # BLOOM_WIDTH @mask-bit
        return the mask @mask
fn-PyUnicode_FindChar = It looks for one character in a string: here, in the argument.
    .code =
        bring the range within the string
        search those slots
fn-findchar = It picks the search for the width of the slots.
    .code =
        if it could not fit a slot: absent @find-char
        call the search for that width
fn-find-char = This is the search, compiled once for each width of slot.
    .code =
        if there are over 15 (wide: 40): # MEMCHR_CUT_OFF
            let memchr do the looking
        else: compare slot by slot
        return the index, or -1 @find-char
fn-bytes-strip = It strips whitespace, or any of a set of bytes.
    .code =
        from each end that is wanted: @strip-rest
            move in past bytes that match @blank @byte-probe
        if none did: return the same object @unchanged
        copy what is between @part @affix

## Building

fn-PyUnicode_Substring = It makes a string of part of another.
    .code =
        if that is all of it: return it @unchanged
        if it is nothing: return '' @empty
        if ASCII: copy the part @part
        else: copy it, narrowing if it can
fn-_PyUnicode_FromASCII = It copies text that is known to be ASCII.
    .code =
        if one character: share it
        allocate an ASCII string @exact
        copy the bytes @copy-in
fn-subscript = This is `[…]`, with an index or a slice.
    .code =
        if an index: get that item
        if nothing is picked: return empty @empty
        if everything is: return the object @unchanged
        if the step is 1: copy that part @part
        else: measure and allocate, @max-char @exact
            and copy them one by one @picked
fn-unicode_getitem = It reads one character, and makes a string of it.
    .code =
        read slot number index # PyUnicode_READ @item
        make a string of that character
fn-remove = It cuts one exact piece off one end.
    .code =
        compare that end with the argument @match
        if they match: return the rest @part
        else: return the same object @unchanged
fn-concat = This is `+`.
    .code =
        if one is empty: return the other @unchanged
        allocate room for both @total
        copy the left, then the right @copy-in
fn-unicode_concatenate = This is `+` and `+=` for strings, up to 3.10.
    .code =
        if the left is about to be replaced:
            unbind its name now @unbind
        append the right to the left
fn-PyUnicode_Append = It joins two strings, reusing the left one if nobody would notice.
    .code =
        if one is empty: take the other @unchanged
        if the left is private and fits: @cannot-grow
            make it longer @in-place
        else: allocate room for both @total
        copy in what is missing @copy-in
fn-repeat = This is `*`.
    .code =
        if once, or empty: make no copy @unchanged @empty
        allocate length × times slots @exact
        fill them with copies @repeated
fn-join = It joins any number of pieces with one allocation.
    .code =
        if no items, or one: make no copy @empty @unchanged
        add up the lengths, and allocate @total
        copy items and separators in turn @copy-in @copy-rest

## Sharing

fn-builtin_id = This is `id`.
    .code =
        return the object's address @id
fn-sys_intern_impl = This is `sys.intern`.
    .code =
        if it is interned: return it @unchanged
        if an equal one is: return that @reuse
        else: put it in the table @intern
fn-sys_getrefcount_impl = This is `sys.getrefcount`.
    .code =
        return ob_refcnt, from the header @refcount
