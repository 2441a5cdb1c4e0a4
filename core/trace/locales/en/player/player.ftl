## The page

menu-examples = Examples
menu-version = Python version
menu-mode = How the program runs
menu-terminal = The terminal's encoding
menu-speed = Speed
mode-prompt = At the prompt
mode-script = As a script
fixed-saved = a script saved as { $name }
fixed-locale = locale: { $name }
fixed-terminal = terminal: { $name }

## The program

panel-program = Program
program-hint = Press Play, or step with → and ←. Edit the text, and the trace follows.
prologue = Start with how the codec registry is set up
accept-text = Trace it as a string
data-unlinked = Files of more than 64 KiB in all stay in this browser. A link or a picture that you share leaves them out.
data-file = `{ $name }`, { COUNT($count, "byte") }
data-remove = Remove { $name }
data-add = Add a file for open()…
locale-unused = In UTF-8 mode, `open` assumes UTF-8 whatever the locale is.
menu-computer = Computer
computer = { $locale ->
        [linux] Linux
        [cp1252] Western Windows
        [cp936] Chinese Windows
        [cp932] Japanese Windows
        [cp1251] Russian Windows
       *[other] Windows ({ $locale })
    }{ $output ->
        [pipe] , redirected
        [console] , console
       *[other] {""}
    }
menu-utf8 = UTF-8 mode
utf8 = UTF-8 mode: { $state ->
        [on] on
        [off] off
       *[other] default
    }
menu-locale = Locale
setting-locale = Locale
    .why = what open assumes
running = { $count } of at most 10,000,000 statements run, and { $work } of at most 256 MiB handled
cancel = Cancel
run-python2 = Run it on 2.7
accept-punctuation = Mend the punctuation
accept-quotes = Straighten the quotes
accept-python2 = Rewrite it for Python 3
rewrite = `strip` removes any of the argument's characters, not that text. You may mean `{ $method }`.
rewrite-accept = Use { $method }
syntax-error = `{ $class }`: { $message }
part-failed = The file `{ $part }` could not be loaded. Check your connection.
part-retry = Try again
link-no-program = This link has no program in it: its `code=` part is missing. It may have been cut short.
link-damaged = The program in this link is damaged: its `%` escapes are incomplete. The link may have been cut short. What could be read is above.
link-no-files = This link leaves out files of more than 64 KiB, which only the browser that made it has. Open or add them again.
link-field = This link asks for `{ $field }`, which this strscope does not have. The default is used in its place.
file-open = Open a .py file…

## The stage

stage = Current step
stage-context = Line { $line } · { $phase ->
        [compile] compiling
        [run] running
       *[echo] finishing
    }
stage-startup = Before line 1 · starting up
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
idle-loading = **Loading what this trace needs…**
    .why = Codec tables and the words for rarer steps are fetched from this site the first time that they are needed.
idle-not-loaded = **Something that this trace needs is missing.**
    .why = Press “Try again” under the program.

## The diagram

diagram = Memory diagram
heading-input = INPUT
heading-past-input = LAST INPUT
heading-bits = BITS
bits-top = a top bit of 1 is not ASCII
bits-invalid = the outlined bits do not belong
heading-stack = C STACK
heading-stream = IN THE StringIO
heading-small-buffer = C STACK
heading-free-list = A REUSED SCRATCH BUFFER
heading-heap = HEAP
heading-names = NAMES
heading-objects = OBJECTS
heading-interned = INTERNED
heading-shared = SHARED BY THE INTERPRETER
heading-elsewhere = ALSO IN MEMORY
vacancy = Nothing here for now.
input-bytes = { COUNT($count, "byte") }
input-characters = { COUNT($count, "character") }
input-source = { $amount } { $shape ->
        [source-text] of source code
        [file] of the file
        [c-string] of a C string
        [joined] kept and new, joined
        [wide-chars] in a wchar_t array
       *[other] in { $block }
    }
input-spoken = Input, { $source }: { $text }. The cursor is at { $cursor }.
input-cursor = next: { $offset }
input-kept = { $source } · keeping [{ $start }:{ $end }]
size = { COUNT($size, "byte") }
size-given = { $given } given
badge-allocated = + allocated
badge-recycled = reused
badge-resized = was { $before }
badge-moved = moved, was { $before }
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
small-buffer-label = scratch space, { $written } of { $count } bytes used
slots-spoken = { $label }: { $text }
sharing-spoken = { $block }, { $text }. Names: { $names }. References: { $count }. Interned: { $interned }.

## The side panels

panel-stack = Call stack
stack-more = { $count } more
panel-pseudo-code = What this function does
source-link = { $file } in { $release } ↗
panel-terminal = Terminal
terminal-pipe = a pipe
terminal-sent = Last bytes sent:
legend = How to read the picture
legend-block = **A block** is one piece of memory. `#1` is the first that the program allocates; `S1` is one that the interpreter shares.
legend-slot = **A slot** holds one character, shown above its bytes in hex. The grey `\0` ends the string.
legend-hatching = **Hatched** bytes have not been written. **Yellow** ones have just changed, or are being read.
legend-header = **The header** describes the slots. `kind` is their width in bytes, and `refcnt` counts who is using the object.
legend-writer = **The writer** builds a string. It has `size` slots, the next free one is `pos`, and they hold characters up to `maxchar`. It will never allocate fewer than `min_length`.
legend-pointer = **An arrow** is a pointer. `#1+56` points 56 bytes into block `#1`.
legend-bars = **A bar** above the slider is a block's life, from allocation to release. Live strings are green, and other live blocks blue.
legend-keys = Keys: `←` `→` step, `Space` play, `A` next allocation, `D` detail, `+` `-` speed, `Home` `End` first and last.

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
examples-mine = My programs
examples-own = Back to my own program
examples-making = Making a string
examples-errors = When the bytes are wrong
examples-lookup = Finding a codec
examples-codecs = Inside a codec
examples-mojibake = When the encoding is the wrong one
examples-windows = On Windows
examples-strip = What strip really does
examples-building = Building strings
examples-sharing = Equal, or the same object?
examples-showing = Measuring and showing
examples-python2 = Python 2: str and unicode
examples-files = A source file has an encoding too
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
example-cp936 = cp936: found, then cached
example-prologue = Where the registry comes from
example-unknown = A name that no codec has
example-gbk = GBK: GB2312, extension, special case
example-utf-16 = UTF-16: a BOM and a surrogate pair
example-xmlcharrefreplace = A character that ASCII lacks
example-incremental = An incremental decoder waits for more
example-as-cp1252 = UTF-8 read as cp1252: SeÃ±or
example-gbk-as-utf-8 = GBK read as UTF-8: an error
example-kunjinkao = How 锟斤拷 comes about
example-terminal = Echo and print on a GBK terminal
example-own-search = A search function of your own
example-mail = A Japanese mail: ISO-2022-JP
example-domain = An international domain name
example-base64 = Base64: six bits a digit
example-my-machine = Works on Linux, breaks on Windows
example-console = The console takes any character
example-redirected = The same print, redirected, fails
example-line-ends = \n becomes \r\n
example-best-fit = mbcs turns ∞ into 8
example-narrow-build = An emoji of length 2 (2.7)
example-md5 = strip('.md5') eats a 5
example-false-positive = A false positive in the mask
example-zero-width = A zero-width space survives strip()
example-emoji = One emoji quadruples a string
example-append = join, then += in place (3.10)
example-loop-in-function = += in a function extends (3.13)
example-loop-in-module = += outside a function copies (3.13)
example-loop-with-join = join allocates once (3.13)
example-format-widens = A format that widens (3.13)
example-upper = 'Straße'.upper() gets longer
example-two-spellings = Two spellings of café
example-narrow = A slice can be narrower
example-twins = Equal, but not the same object
example-interned = Folded and interned: one object
example-intern = sys.intern, and counting references
example-immortal = One immortal é for everyone (3.15)
example-sizes = Three characters, four sizes
example-invisible = Invisible and right-to-left text
example-echo-and-print = Echo against print, under cp936 (2.7)
example-softspace = The space after a trailing comma (2.7)
example-implicit-ascii = str + unicode: the hidden ASCII step (2.7)
example-encode-a-str = encode raises a DecodeError (2.7)
example-default-utf-8 = setdefaultencoding('utf-8') (2.7)
example-default-gbk = setdefaultencoding('gbk') garbles (2.7)
example-no-cookie = Chinese with no declaration (2.7)
example-bom-only = A BOM in place of a declaration (2.7)
example-byte-literal-utf-8 = '中文', saved and declared as UTF-8 (2.7)
example-byte-literal-gbk = '中文', saved as GBK, declared UTF-8 (2.7)
example-unicode-literal-utf-8 = u'中文', saved and declared as UTF-8 (2.7)
example-unicode-literal-gbk = u'中文', saved as GBK, declared UTF-8 (2.7)
example-gbk-cookie-utf-8 = '中文', saved as UTF-8, declared GBK (2.7)
example-gbk-cookie-gbk = '中文', saved and declared as GBK (2.7)
example-gbk-file = A GBK file is recoded to UTF-8
example-open-default = open() guesses Windows' code page
example-from-string = PyUnicode_FromString
example-from-string-and-size = PyUnicode_FromStringAndSize
example-from-unicode = PyUnicode_FromUnicode (3.11)
example-from-kind-and-data = PyUnicode_FromKindAndData narrows
example-null-buffer = A NULL buffer: the old layout (3.9)
example-utf8-cache = The UTF-8 cache makes a string grow

## Lookups

exhibit-lookup = FINDING THE CODEC
exhibit-startup = THE CODEC REGISTRY
row-name = Name
row-shortcuts = Short-cuts
row-key = Tidy it in C
row-cache = Interpreter's cache
row-search-path = Search functions
row-search-cache = Package's cache
row-search-name = Tidy it in Python
row-aliases = Aliases
row-import = Import
row-info = The codec
state-waiting = not yet
state-skipped = not needed
state-done = done
state-found = found
state-missed = not here
