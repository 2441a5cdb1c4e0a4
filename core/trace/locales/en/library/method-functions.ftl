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
        free the slots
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
            copy it to the narrowest string that fits @empty
        return them all
fn-unicode_askind = It copies a string's characters to wider slots.
    .code =
        allocate an array of those slots
        copy each character into it @widened
fn-PyMem_Free = It gives a block back to the allocator.
    .code =
        free the block @scratch-freed
fn-nfd_nfkd = It splits each character into its parts.
    .code =
        allocate a scratch array, with ten slots to spare
        write each character's parts, growing it as needed @decomposed
        make a string that just fits @from-scratch
        free the array
        put the marks in their standard order
fn-nfc_nfkc = It merges each letter with its marks, where Unicode has one character for them.
    .code =
        split the text first
        allocate a scratch array of that length
        write each letter, merged with what it can be @composed
        if any were merged: make a string that just fits @from-scratch
        free the array
fn-_PyIncrementalNewlineDecoder_decode = It turns every kind of line end into `\n`.
    .code =
        allocate a scratch array of the text's length
        copy the text, with \n for \r and \r\n @line-ends-unified
        make a string of it, and free the array
fn-remake-bytes = It makes a changed copy of a `bytes`.
    .code =
        work out the length, or the most that it can be
        allocate a bytes object of that length
        write the result into it @bytes-remade
        if it came out shorter: cut it down @trim @empty
fn-_PyBytes_FormatEx = This is `%` on a `bytes`. It fills in the template with a bytes writer.
    .code =
        reserve as many bytes as the template has
        for each text, or % directive: @format-rest
            take the next value @format-field @computed @untraced
            reserve what it needs beyond the directive's 2
            write it @bytes-formatted
        finish the writer
fn-PyByteArray_Resize = It finds room for a `bytearray`'s new length.
    .code =
        if it fits, and fills half the room: return
        if it is a small step up: ask for an eighth more
        else: ask for just enough
        allocate or reallocate the buffer @malloc @realloc @array-room
