fn-PyObject_Format = It formats one value, for `format` or a field.
    .code =
        if a str, with no specification: return it @format-same
        if an int, with none: return its str
        call the value's __format__ @untraced @computed
fn-build_string = It fills in a template of `str.format`, with a writer.
    .code =
        start a writer that over-allocates
        min_length = the template's length + 100 @format-start
        write the text and the fields
        finish the writer
fn-do_markup = It goes through a template, piece by piece.
    .code =
        for each text, and the field after it: @format-rest
            before the last write: stop over-allocating
            write the text
            write the field
fn-output_markup = It finds a field's value, and has it written.
    .code =
        look up the argument, and any .name or [key] @format-field @computed
        apply any !r, !s or !a @untraced
        fill in any fields in the specification
        write the value
fn-render_field = It writes one value into the writer.
    .code =
        if a str, an int or a float:
            let its type write it directly
        else: format it as a string, and copy that
fn-pad-text = It writes a field's text, cut and padded.
    .code =
        if it needs no change: write it whole
        make room for the width
        write the padding and the text @format-padded
fn-lay-out-number = It writes a number as its specification asks.
    .code =
        if no width, sign or grouping: write it directly
        spell it as a string of its own
        write padding, sign, digits, separators @format-padded
        free that string
fn-PyUnicode_Format = This is `%` on a string. It fills in the template with a writer.
    .code =
        start a writer that over-allocates
        min_length = the template's length + 100 @format-start
        for each text, or % directive: @format-rest
            before the last write: stop over-allocating
            write it
        finish the writer
fn-unicode_format_arg = It writes one `%` directive.
    .code =
        if it is %%: write a %
        read the key, flags, width and precision @computed
        take the next value @format-field
        if a plain number: write it directly
        else: make a string, write that, free it @untraced
fn-_PyUnicode_FormatLong = It spells an integer for `%`, as a string of its own.
    .code =
        spell it, with any 0x or 0o
        skip that prefix, or change to capitals @numeral-edited
        if too few digits: copy them behind zeros @numeral-zeros
        if they have moved: make a new string
fn-optimize_format = It rewrites a simple `%` as an f-string.
    .code =
        cut the template at each %s, %r and %a
        if it has anything else: leave it alone
        make a field of each value @format-rewritten
fn-spell-integer = It spells an integer.
    .code =
        work out the digits, and count them
        if given a writer: write them there @format-number
        else: allocate a string for them @numeral
fn-float_repr = It spells a float, with the fewest digits that tell it apart.
    .code =
        work out the digits in a C buffer
        make a string of them
fn-_PyUnicodeWriter_WriteSubstring = It appends a part of a string.
    .code =
        if the part is the whole: append that
        make room for its widest character
        copy it @format-literal
fn-_PyUnicodeWriter_WriteASCIIString = It appends ASCII text from a C buffer.
    .code =
        if it may be the only write:
            make a string of it, and borrow that @borrow
        else: make room, and copy it @format-number
