fn-ascii_upper_or_lower = It changes the case of ASCII text.
    .code =
        make a string of the same length
        write each character in its new case @recased-ascii
fn-case_operation = It changes the case of any text.
    .code =
        allocate three slots for each character @scratch
        for each character:
            write what it becomes @recased @recased-rest
        make a string that just fits
        copy the slots into it @from-scratch
        free the slots @scratch-freed
fn-replace = It makes a copy with one part in place of another.
    .code =
        count the matches
        make a string as wide as the text and the new part
        copy the text, with the new part for each match @replaced
        narrow it, if the widest character has gone
fn-unicode_adjust_maxchar = It gives a string the narrowest layout that fits.
    .code =
        find the widest character
        if narrower slots would do:
            copy it to a string of those @narrowed
            free the wide one
fn-pad = It makes a longer copy, with filling at the ends.
    .code =
        make a string that fits the text and the filling
        write the filling and the text @padded-copy
fn-unicode_expandtabs_impl = It makes a copy with spaces for tabs.
    .code =
        count the columns
        make a string of that length
        write the text, with spaces up to each tab stop @tabs-expanded
fn-_PyUnicode_TranslateCharmap = It puts each character through a table.
    .code =
        guess ASCII of the same length
        for each character:
            look it up
            make room, if what it becomes does not fit
            write that @translated
        finish the string
fn-in-parts = It cuts a string into parts.
    .code =
        for each part:
            find where it ends @part
            copy it to the narrowest string that fits
        return them all
