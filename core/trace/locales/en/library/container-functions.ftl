fn-container-repr = It spells a list, a tuple or a dict with a writer.
    .code =
        if it is empty, or inside itself: a fixed text
        guess the length, and start a writer @repr-guess
        write the opening bracket
        for each item: @repr-rest
            write a comma or a colon @repr-punctuation
            make its repr, copy it in, free it @repr-item
            from 3.14, write an int's digits directly @repr-digits
        write the closing bracket, and finish
fn-set-repr = It spells a set by way of a list.
    .code =
        put the items in a list, and take its repr @repr-as-list
        cut off [ and ]
        put braces around the rest @repr-formatted
fn-formatted-repr = It spells an object with a C format.
    .code =
        fill the format with the reprs of its parts @repr-formatted
fn-PyObject_ASCII = It makes a repr that holds only ASCII.
    .code =
        take the repr
        if that is all ASCII: return it @repr-is-ascii
        encode it, with backslashreplace @repr-needs-escapes
        decode those bytes
fn-PyUnicodeWriter_Create = It makes a writer that has its first buffer already.
    .code =
        make room for the length that is expected
        over-allocate from now on
fn-PyUnicodeWriter_WriteRepr = It appends an object's repr.
    .code =
        if it is an int: write its digits
        else: make its repr, append that, free it
