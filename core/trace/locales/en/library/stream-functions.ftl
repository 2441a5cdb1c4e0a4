## StringIO

fn-_io_StringIO___init___impl = It sets up a `StringIO`.
    .code =
        make an array with no text in it
        gather, unless there is a first text @new-string-io
        write that text, if any @untraced
fn-write_str = It writes a string into a `StringIO`.
    .code =
        if gathering, and at the end:
            gather it, and return
        stop gathering
        make the array long enough
        copy the string into it @array-filled
fn-make_intermediate = It gives all that has been gathered, as one string.
    .code =
        finish what is gathered
        start again, with that string @gathering-goes-on
        return it
fn-realize = It moves a `StringIO`'s text to its array.
    .code =
        stop gathering @gathering-ends
        finish what is gathered
        make the array long enough
        copy the string into it @array-filled
        drop the string
fn-resize-array = It fits a `StringIO`'s array to its text.
    .code =
        if it fits, and is half full: return
        if a little more will do: add an eighth
        realloc it @array-resized
fn-_PyAccu_Accumulate = It keeps a string for a later join.
    .code =
        append it to a list @piece-kept
        if that has 100,000: join them
