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
        copy the bytes @copy-in @numeral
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
        allocate room for both @total @malloc @bytes-header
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
        allocate length × times slots @exact @room
        fill them with copies @repeated
fn-join = It joins any number of pieces with one allocation.
    .code =
        if no items, or one: make no copy @empty @unchanged
        add up the lengths, and allocate @total
        copy items and separators in turn @copy-in @copy-rest

## The C API, and rarer paths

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
fn-_PyUnicode_New = It reserves a string in the layout from before Python 3.3.
    .code =
        allocate a PyUnicodeObject @malloc
        allocate length+1 wchar_t for wstr @legacy
        mark it as not ready # PyUnicode_IS_READY
fn-PyUnicode_AsUTF8AndSize = It lends C code a pointer to the string's UTF-8.
    .code =
        if there is no UTF-8 yet: make it
        return a pointer to it @cached
fn-unicode_fill_utf8 = It encodes a string once, and keeps the result with it.
    .code =
        encode into a bytes writer
        copy that to a new block, utf8 @cache
        drop the writer
fn-sys_displayhook_unencodable = It shows a value whose repr the terminal's encoding cannot carry.
    .code =
        take the repr again @retry-echo
        encode it with backslashreplace
        send those bytes @output @idea
fn-_PyUnicodeWriter_PrepareKindInternal = It widens the buffer before any character asks for it.
    .code =
        maxchar = the most that kind holds
        prepare for that, at the same length
fn-_PyBytesWriter_Resize = It finds more room for the bytes writer, if it needs any.
    .code =
        add 25% if overallocate # Windows: 50%
        if there is an object: resize it
        else: allocate one, and
            move the small buffer into it @copy
