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
    }**{ COUNT($allocations, "allocation") }** · **{ COUNT($resizes, "resize") }** · **{ $live } bytes live** · **{ $copied } copied**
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
cells = Cells
heading-input = INPUT
heading-past-input = LAST INPUT
heading-bits = BITS
bits-top = a top bit of 1 is not ASCII
bits-invalid = the outlined bits do not belong
heading-stack = C STACK
heading-stream = IN THE StringIO
heading-names = NAMES
heading-objects = OBJECTS
heading-interned = INTERNED
heading-memory = MEMORY, TO SCALE
more-blocks = and { $count } more
no-blocks = No string is in memory at this step.
role = { $role ->
        [stack] scratch space on the C stack
        [shared] shared by the interpreter
        [guess] the ASCII guess
        [growing] the string being made
        [wider] the wider buffer
        [outgrown] the old buffer
        [input] the input
        [literal] a literal
        [echo] for showing the result
        [str] a string
        [bytes] some bytes
        [unicode] a unicode's header
        [unicode-buffer] its characters
        [utf8-cache] a string's UTF-8
        [wide-chars] text for C
        [byte-buffer] a bytearray's bytes
       *[other] scratch space
    }
bar-header = header { $size }
bar-unwritten = { $count } unwritten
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
detail-lines = Lines
detail-story = Story
detail-every = Every step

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
