## Python 2

fn-PyString_FromStringAndSize = It makes a `str`, which in Python 2 is bytes.
    .code =
        if it is empty: share '' @empty
        if it is one byte: share that @one-byte
        malloc 36 + size + 1 @malloc
        fill in header and terminator @bytes-header
        copy the bytes in, if any are given @bytes
fn-old-new = It makes a `unicode`: a header, and a buffer for its characters.
    .code =
        if length is 0: return u'' @empty
        take a freed header, or allocate one
        find length + 1 slots for it @new-unicode
        write the terminator
fn-old-from-unicode = It makes a `unicode` of characters that C has in an array.
    .code =
        if there are none: return u'' @empty
        if one, up to U+00FF: share it @one-char
        make a unicode of that length @room
        copy the characters in @filled
fn-_PyUnicode_Resize = It changes the length of a `unicode` that nobody else has seen.
    .code =
        if the length is right: return @full
        if it might be shared: make another
        else: resize its buffer
fn-old-resize = Only the buffer changes size, so the header never moves.
    .code =
        realloc the buffer; it may move @shrink @output-grow
        set length, write the terminator
fn-old-dealloc = The last reference to a `unicode` has gone.
    .code =
        if the free list is full: free it all @free
        if 9 or longer: free the buffer # KEEPALIVE_SIZE_LIMIT
        put the header on the free list @shelve
fn-old-do-strip = It strips whitespace.
    .code =
        from each end that is wanted: @strip-rest
            move in past whitespace # Py_UNICODE_ISSPACE @blank
        if none was: return the same object @unchanged
        copy what is between @part @empty
fn-unicode_member = It looks for one character in the argument.
    .code =
        compare slot by slot @find-char
fn-old-join = It joins pieces as `unicode`, without measuring them first.
    .code =
        if no items, or one: make no copy @empty @unchanged
        start with 100 slots @room
        for each item: @copy-rest
            make it unicode
            double the slots if need be
            copy it, and the separator @copy-in
        shrink to fit
fn-string_concatenate = This is `+` and `+=` for two `str`.
    .code =
        if the left is about to be replaced:
            unbind its name now @unbind
        if nothing else has the left: @cannot-grow
            make it longer @in-place
            copy the right in @copy-in
        else: make a new str of both
fn-string_item = An item of a `str` is a `str` of one byte.
    .code =
        return the shared str for that byte @one-byte
fn-builtin_reload = This is `reload`.
    .code =
        set the module up again @reload
fn-sys_setdefaultencoding = This is `sys.setdefaultencoding`.
    .code =
        check that the codec exists
        keep its name, for the whole process @default-encoding
fn-PyUnicode_FromObject = Whatever needs `unicode` calls this on its operands.
    .code =
        if it is unicode: return it
        else: decode it, by the default @implicit
fn-unicode_str = This is `str` of a `unicode`.
    .code =
        encode it, by the default @implicit
fn-_PyUnicode_AsDefaultEncodedString = C code has asked a `unicode` for bytes.
    .code =
        if defenc is NULL:
            encode it, by the default @implicit
        keep the result in defenc @defenc
fn-PyUnicode_RichCompare = This is `==` and `!=`, when one side is `unicode`.
    .code =
        make both sides unicode
        if that fails: they are unequal @unequal
            and warn @warn
        else: compare the characters
fn-to-registry = The methods `encode` and `decode` always ask the registry.
    .code =
        if no name is given: use the default
        find the codec, and call it
fn-old-choose = It chooses a codec by the encoding's name.
    .code =
        if no name is given: use the default
        if it is one of three: call that @shortcut
        else: search the codec registry @no-shortcut
fn-old-call-codec = It calls a codec as it would any Python function.
    .code =
        pack the arguments
        call the codec, which first converts @untraced
            an argument of the wrong type
        return the first of its two results
fn-old-decoder = Python 2's decoders allocate for the worst case, and shrink afterwards.
    .code =
        share u'' and some single characters @empty @one-char
        make a unicode with slots enough @room
        until the input ends: @decoded @unescaped @bom
            read one character's bytes @rule @page @held-back
            if they are bad: ask the handler @invalid
            else: store it in the next slot @mapped @char @escape
        shrink to the slots that are used
fn-old-multibyte-decode = It manages the result for every Chinese, Japanese and Korean decoder.
    .code =
        if there are no bytes: return u'' @empty
        make a unicode, a slot per byte @room
        run the codec's own loop
            if it stops: mend, and go on
        shrink to the slots that are used
fn-unicode_decode_call_errorhandler = It asks a registered handler what to put in place of bad bytes.
    .code =
        the first time, find the handler
        make or update the exception @exception @exception-reused
        call the handler with it
        make room, and copy the answer in @store-str
fn-PyUnicode_EncodeUTF8 = This is the UTF-8 encoder, which in Python 2 cannot fail.
    .code =
        up to 300 characters: use the stack @small-buffer
        else: allocate 4 bytes for each @output-buffer
        for each character, or pair: @encode-chars
            write 1 to 4 bytes @encode-char
        copy or trim to a str that fits @encoded @trim @full
fn-old-ucs1 = It writes each code point as one byte, up to a limit.
    .code =
        allocate a byte per character @output-buffer @empty
        for each character: @emitted
            if under the limit: write it @emit
            else it is an error: @unencodable
                apply the error handler @substitute @output-grow
        trim the result @trim @full
fn-tok_stdin_decode = It recodes a line that was typed at the prompt.
    .code =
        decode it by stdin's encoding
        encode that as UTF-8
        note the encoding as the source's @typed
fn-parsestr = It takes a literal apart, and picks the way to make its object.
    .code =
        read the prefix, skip the quotes @old-literal
        if it has a u: decode it
        else if the source was recoded:
            encode it back @re-encode
        else: copy it, undoing any escapes
        return the object @constant
fn-decode_unicode = It prepares a `unicode` literal for the escape decoder.
    .code =
        if the source is UTF-8 by now:
            allocate 6 bytes for each byte @rewrite
            copy ASCII; spell the rest as \U @rewritten
        run the escape decoder
fn-PyString_DecodeEscape = It turns backslash escapes into the bytes that they name.
    .code =
        allocate a str that is long enough
        until the input ends:
            if recoded text: encode it back @re-encode
            if no backslash: store the byte @plain
            else: store the escape's value @byte-escape
        trim the result @trim @full @empty
fn-PRINT_EXPR = This instruction ends an expression that was typed at the prompt.
    .code =
        call sys.displayhook with the value
fn-PRINT_ITEM = This instruction prints one item of a `print` statement.
    .code =
        use and update softspace # PyFile_SoftSpace @softspace
        write the item raw # Py_PRINT_RAW
fn-PRINT_NEWLINE = This instruction ends a `print` statement that has no comma at its end.
    .code =
        write a line end; clear softspace @softspace @idea
fn-Py_FlushLine = It ends a line that has been left open.
    .code =
        if softspace is set: end the line @softspace @idea
fn-old-displayhook = The prompt shows the value of an expression.
    .code =
        let go of the last value, _
        write the value, with flags = 0
        end the line
        keep the value as _
fn-old-write-object = It writes any object to a file, raw or as a repr.
    .code =
        take the object, and the flags @route
        if raw, unicode, and not a pipe:
            encode it for the terminal @print-encode
        print it, with the same flags
fn-internal_print = It finds out who can print this object.
    .code =
        look at the type's tp_print @printer
        if there is one: call it
        else: take its repr, or if raw its str
            and print that raw
fn-string_print = It writes a `str` straight to the file, and builds no string on the way.
    .code =
        if raw: fwrite it all, and return
        write a quote @quote
        for each byte: @spell-rest
            write it, or its escape # fputc, fprintf @spell
        write the quote again @spelled
fn-fwrite = This is the C library's function for writing bytes.
    .code =
        add the bytes to the file's output @fwrite
fn-old-repr = It spells a string in ASCII, into a new `str`.
    .code =
        allocate for the longest escapes @repr-room @output-buffer
        write any prefix and quote @quote
        for each byte or character: @spell-rest @emitted
            write it, or its escape @spell @rule @emit
        write any closing quote @spelled
        trim the result @trim @full @empty
