## The page

page-title = strscope: watch CPython make a string
tagline = Watch CPython make a string
language-failed = The Chinese text could not be loaded. Press the button to try again.
menu-examples = Examples
menu-version = Python version
menu-mode = How the program runs
menu-speed = Speed
mode-prompt = At the prompt
mode-script = As a script
footer-keys = Keys: `←` `→` step, `Space` play, `A` next allocation, `D` detail, `+` `-` speed, `Home` `End` first and last.
footer-honesty = Sizes are those of 64-bit Linux. Addresses and hashes are made up. Only strings and bytes are drawn, and the compiler's own temporaries are left out. A count says “at least” once part of its line has gone untraced. Nothing you type leaves your browser.

## The program

panel-program = Program
program-hint = Press Play, or step with → and ←. Edit the text, and the trace follows.
offer-accept = Trace it as a string
syntax-error = `{ $class }`: { $message }
link-no-program = This link has no program in it: its `code=` part is missing. It may have been cut short.
link-damaged = The program in this link is damaged: its `%` escapes are incomplete. The link may have been cut short. What could be read is above.
link-field = This link asks for `{ $field }`, which this strscope does not have. The default is used in its place.

## The stage

stage = Current step
stage-context = Line { $line } · { $phase ->
        [compile] compiling
        [run] running
       *[echo] finishing
    }
counters = This line so far: { $gaps ->
        [0] {""}
       *[other] at least{" "}
    }**{ COUNT($allocations, "allocation") }** · **{ COUNT($resizes, "resize") }** · **{ $live }** bytes live · **{ $copied }** copied
idle-empty = **Type a line of Python**, or pick an example.
    .why = Any text in quotes will do, such as `s = 'héllo'`.
idle-refused = **There is no trace of this program.**
    .why = The note under the program says why. strscope shows only what it can show truly.
idle-running = **Tracing…**
    .why = This is a long run. You can go on editing.

## The diagram

diagram = Memory diagram
heading-input = INPUT
heading-past-input = LAST INPUT
heading-bits = BITS
bits-top = a top bit of 1 is not ASCII
bits-invalid = the outlined bits do not belong
heading-stack = C STACK
heading-small-buffer = C STACK
heading-free-list = FROM A FREE LIST
heading-heap = HEAP
heading-shared = SHARED BY THE INTERPRETER
heading-elsewhere = ALSO IN MEMORY
vacancy = Nothing here for now.
input-bytes = { COUNT($count, "byte") }
input-characters = { COUNT($count, "character") }
input-source = { $amount } { $shape ->
        [source-text] of source code
        [c-string] of a C string
        [wide-chars] in a wchar_t array
       *[other] in { $block }
    }
input-spoken = Input, { $source }: { $text }. The cursor is at { $cursor }.
input-cursor = next: { $offset }
size = { COUNT($size, "byte") }
badge-allocated = + allocated
badge-resized = was { $before }
badge-freed = freed
header-label = header, { $size } bytes
fields-label = fields
fields-more = more
fields-less = less
fields-toggle = Show more or less of the fields of { $block }
fields-address = At { $address }, low byte first
field-padding = padding
field-hashed = varies by run
field-immortal = immortal
slots-label = { COUNT($count, "slot") } of { COUNT($width, "byte") }, { $written ->
        [0] none
       *[other] { $written }
    } written
small-buffer-label = small_buffer, { $written } of { $count } bytes used
slots-spoken = { $label }: { $text }

## The side panels

panel-stack = Call stack
stack-more = { $count } more
panel-pseudo-code = What this function does
source-link = { $file } in { $release } ↗
panel-terminal = Terminal
legend = How to read the picture
legend-block = **A block** is one piece of memory. `#1` is the first that the program allocates; `S1` is one that the interpreter shares.
legend-slot = **A slot** holds one character, shown above its bytes in hex. The grey `\0` ends the string.
legend-hatching = **Hatched** bytes have not been written. **Yellow** ones have just changed, or are being read.
legend-header = **The header** describes the slots. `kind` is their width in bytes, and `refcnt` counts who is using the object.
legend-writer = **The writer** builds a string. It has `size` slots, the next free one is `pos`, and they hold characters up to `maxchar`. It will never allocate fewer than `min_length`.
legend-pointer = **An arrow** is a pointer. `#1+56` points 56 bytes into block `#1`.
legend-bars = **A bar** above the slider is a block's life, from allocation to release. Live strings are green, and other live blocks blue.

## The transport

transport = Playback
timeline = Timeline
back = ← Back
play = Play
pause = Pause
replay = Replay
next = Next →
next-allocation = Next allocation
progress = Step { $step } of { $count }
detail = Detail
detail-story = Story
detail-every = Every step

## The examples

examples-prompt = Examples…
examples-own = Back to my own program
examples-making = Making a string
examples-errors = When the bytes are wrong
examples-showing = Measuring and showing
examples-c-api = The C API
example-four-widths = A string that keeps widening
example-guess = Guess ASCII, widen, shrink (3.9)
example-count = Count first, allocate once (3.15)
example-explicit-strict = Naming 'strict' costs more (3.15)
example-ascii = ASCII, eight bytes at a time (3.13)
example-literal = A literal is decoded too
example-escapes = Backslash escapes
example-latin-1 = Latin-1 needs no decoding
example-singleton = All that work for a shared é
example-long = One emoji after 18,000 letters (3.13)
example-strict = strict: a UnicodeDecodeError
example-replace = replace: the replacement character
example-surrogateescape = surrogateescape: there and back
example-surrogatepass = surrogatepass: a lone surrogate
example-overallocate = backslashreplace: the writer grows
example-chunk = A character cut in two
example-sizes = Three characters, four sizes
example-invisible = Invisible and right-to-left text
example-from-string = PyUnicode_FromString
example-from-string-and-size = PyUnicode_FromStringAndSize
example-from-unicode = PyUnicode_FromUnicode (3.11)
example-from-kind-and-data = PyUnicode_FromKindAndData narrows
example-null-buffer = A NULL buffer: the old layout (3.9)
example-utf8-cache = The UTF-8 cache makes a string grow
