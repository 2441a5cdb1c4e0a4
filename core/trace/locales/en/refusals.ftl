# Why there is no trace. None of these is a Python error.

refusal-not-modelled = strscope does not model `{ $subject }`.
refusal-also = {" "}It also lacks `{ $subject }`, which is on line { $line }.
refusal-arguments = strscope does not model `{ $subject }` with these values, whether or not Python accepts them. Check how many there are, any keywords, and their types.
refusal-uncalled = Python shows this `{ $subject }` with an address or a path that differs from run to run. Call a function with `()`, put an iterator in `list(…)`, or give a class a `__repr__`.
refusal-codec = Python has the codec `{ $subject }`, but strscope does not model its work. `codecs.lookup` shows how it is found.
refusal-terminal = strscope has no terminal in `{ $subject }`. Choose UTF-8, an ASCII-based code page such as `cp1252` or `cp936`, or a pipe.
refusal-untypable = This terminal's encoding has no `{ $subject }`, so it could not be typed at Python 2's prompt. Write it as a `\u` escape, or choose another terminal.
refusal-unsavable = The script cannot be saved so: that encoding has no `{ $subject }`. Save it as UTF-8, or take that character out.
refusal-file-encoding = strscope cannot save a file as `{ $subject }`. Choose an encoding such as `utf-8`, `gbk` or `cp1252`.
refusal-needs = A part of strscope that this program needs has not been loaded.
refusal-crashed = The player failed, and has started again. That is a fault in strscope, not in your program, which is kept.
refusal-wording = Python raises `{ $subject }` here, but strscope does not know this release's words for it.
refusal-too-deep = The calls have reached Python's recursion limit, so this ends in a recursion error. Up to 3.11 its wording depends on what `{ $subject }` does inside. Choose 3.12 or later to see it.
refusal-cancelled = The run is cancelled. Your program is kept.
refusal-open-file = `{ $subject }` is still open elsewhere, so the result depends on buffering, which strscope does not model. Close it first, or use `with`.
refusal-path = `open` here takes only a file's name, with no folder in it. Add the file under the program, and open it by its name.
refusal-locale = strscope has no locale in `{ $subject }`. Choose UTF-8, or a code page such as `cp1252` or `cp936`. On Windows it must be an ANSI code page.
refusal-version = strscope does not model Python `{ $subject }`. It has 2.7, and 3.9 to { $newest }.
refusal-setting = strscope does not model `{ $subject }`.
refusal-unexpected = This cannot be read as Python: `{ $subject }` is not expected here.
refusal-unfinished = This cannot be read as Python: the line ends before its statement does.
refusal-unclosed = This cannot be read as Python: `{ $subject }` is never closed.
refusal-indentation = This line's indentation does not match the lines around it.
refusal-mistakes = This cannot be read as Python. It has more than one mistake, and one of them is here.
refusal-missing-block = A line that ends in `:` has no body. Indent the lines that belong to it, with ordinary spaces.
refusal-name-character = strscope does not accept `{ $subject }` outside quotes. If it is text, put it in quotes.
refusal-undefined-behaviour = With these arguments `{ $subject }` would read outside its buffer or make an invalid string. C gives no defined result for that.
refusal-unready = This string's characters were never filled in, so it can only be named or measured with `sys.getsizeof`.
refusal-held = The interpreter itself uses the string `{ $subject }`, so the answer depends on what it has done before. Try a rarer word, or one with a space in it.
refusal-uncounted = Python may keep or drop references to `{ $subject }` that strscope cannot count: in a traceback, a cache, or code that it optimises away. Ask before this object is used that way, or about another.
refusal-newer-f-string = Before Python 3.12, a field of an f-string cannot hold a backslash, a line end or the string's own quote. strscope does not model comments there.
refusal-field = A field of an f-string holds an expression, then perhaps `!s`, `!r` or `!a` with no space after it, then perhaps `:` and a format.
refusal-unordered = The order of this `{ $subject }` is not certain. It follows hashes, and in Python 3 those of strings change at every start. Put the items in order first, with `sorted(…)`.
refusal-random-hash = The hash of this `{ $subject }` changes each time Python starts, so there is no one right answer.
refusal-reused = One of these objects has been freed, and CPython may or may not give its address to the other. Give each a name, so that both stay alive.
refusal-big-integer = Here strscope models integers up to 64 bits, and `{ $subject }` goes past that.
refusal-last-digit = For this number, the last digit of `{ $subject }` depends on the C library, so strscope will not guess it.
refusal-integer-limit = The integer is past strscope's limit of 1,048,576 bits, or about 315,000 digits.
refusal-program-limit = The program is past strscope's limit of 64 KiB. To make a long string, repeat a short one: `'ab' * 50000`.
refusal-file-limit = The file is past strscope's limit of 16 MiB.
refusal-unreadable = The browser could not read that file. Check that it is still there, and choose it again.
refusal-nesting-limit = This is nested past one of strscope's limits: 32 levels of brackets, 20 of loops, 200 of containers, or 50 of generators and other calls that Python makes for you.
refusal-name-limit = This is past strscope's limit of 100,000 characters for a codec name, an error handler, a file mode or a format. Check the order of the arguments.
refusal-block-limit = This needs a block past strscope's limit of 64 MiB.
refusal-statement-limit = The run is past strscope's limit of 10,000,000 statements. Check for a loop that never ends.
refusal-work-limit = The run is past strscope's limit on work, which is that of 256 MiB written, read or compared. Use less data, or check for a loop that never ends.
refusal-item-limit = This is past strscope's limit of 2,000,000 items in one container, or 3,000,000 objects at once.

line = { $line ->
        [0] Start-up
       *[other] Line { $line }
    }
position = Line { $line }, column { $column }
offer-text = This looks like text, not Python. In quotes, it is a string to trace:
offer-punctuation = Outside quotes, Python takes only ASCII punctuation and spaces. With those, it would be:
offer-quotes = Python takes only straight quotes around a string. With those, it would be:
offer-python2 = This is written for Python 2. In Python 3 it would be:
