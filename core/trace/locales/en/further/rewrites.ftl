# What to write in place of something that is not modelled. Each follows the sentence that names it.

instead-re = {" "}For fixed text, use `in`, `find`, `replace` or `split`. For a class of characters, write `''.join(c for c in s if c.isalnum())`.
instead-collections = {" "}A plain dict can count, with `d[k] = d.get(k, 0) + 1`, and group, with `d.setdefault(k, []).append(v)`.
instead-input = {" "}Put the answer in the program, as in `name = 'Ada'`.
instead-raw_input = {" "}Put the answer in the program, as in `name = 'Ada'`.
instead-sys-stdin = {" "}Put the input in the program, as in `io.StringIO('a line')`.
instead-sys-argv = {" "}Put the arguments in a list, as in `argv = ['demo.py', 'a']`.
instead-textwrap = {" "}To cut text into lines, write `[s[i:i + 70] for i in range(0, len(s), 70)]`.
instead-match = {" "}Write the cases with `if` and `elif`.
instead-async = {" "}Leave out `async` and `await`, and call the function directly.
instead-asyncio = {" "}Call the functions one after another.
instead-itertools = {" "}A comprehension does most of its work, as in `[a + b for a in s for b in t]`.
instead-functools = {" "}Use a loop for `reduce`, a `lambda` for `partial`, and leave out `@wraps`.
instead-operator = {" "}Use a `lambda`, as in `key=lambda pair: pair[1]`.
instead-random = {" "}Pick a value yourself, and write it in the program.
instead-time = {" "}Leave the timing out. The trace counts allocations and copied bytes.
instead-timeit = {" "}Run the statement once. The trace counts allocations and copied bytes.
instead-datetime = {" "}Write the date as a string, such as `'2024-05-17'`.
instead-struct = {" "}For integers, use `n.to_bytes(4, 'big')` and `int.from_bytes(b, 'big')`.
instead-array = {" "}Use a `bytearray` or a list.
instead-memoryview = {" "}Slice the `bytes` or `bytearray` itself.
instead-csv = {" "}If no field is quoted, `line.split(',')` reads a row.
instead-html = {" "}To escape text, write `s.replace('&', '&amp;').replace('<', '&lt;')`.
instead-pprint = {" "}Use `print`.
instead-logging = {" "}Use `print`.
instead-copy = {" "}Use `x.copy()`, or `x[:]` for a list.
instead-dataclasses = {" "}Write a plain class with an `__init__`.
instead-chardet = {" "}To find a file's encoding, give the file to Diagnose.
instead-eval = {" "}Write the expression itself, without quotes.
instead-exec = {" "}Write the statements themselves, without quotes.
