## Finding a codec

fn-_PyCodec_InitRegistry = It sets up the codec registry, once, at start-up.
    .code =
        make the search list and the cache @registry
        register the error handlers
        import encodings @encodings
fn-PyCodec_Register = This is `codecs.register`.
    .code =
        check that it can be called
        append it to the search list @register @own-registered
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
        ask each search function @search-path @own-search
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
        call the codec @untraced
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
        write it, through the table @substitute @emitted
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
            write the replacement, encoded @substitute @emitted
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
        if replace: write U+FFFD @replace @store-str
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
            work out the bytes @rule @idea
            write them @emit @output-grow
fn-cjk-decode = This is the codec's own loop, from bytes to characters.
    .code =
        until the input ends: @decoded
            take one character's bytes @held-back
            try any special cases @special
            work out where to look @rule @idea
            row = table[high byte] # TRYMAP_DEC @map-row
            cell = row[low byte − bottom] @map-cell
            if found: store the character # OUTCHAR @mapped
            else: stop, and report the byte @invalid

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
