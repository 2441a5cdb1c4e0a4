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
        return what is between @affix @part @unchanged @empty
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
