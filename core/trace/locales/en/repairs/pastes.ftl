## Pastes that cannot be diagnosed

diagnosis-empty = Paste an error, some garbled text or some bytes.
diagnosis-too-long = The paste is past the limit of 64 KiB. Paste only the part that matters, or give it as a file.
diagnosis-odd-hex = This looks like hex, but `{ $piece }` is not a whole number of bytes. Each byte has two digits.
diagnosis-other-error = This `{ $class }` is not about an encoding. strscope explains `UnicodeDecodeError`, `UnicodeEncodeError`, a codec's `LookupError`, an encoding `SyntaxError`, and a `TypeError` that mixes `str` and `bytes`.

## The command line

diagnosis-fix = The fix:
diagnosis-program = The program, which --trace narrates:
diagnosis-choose = --reading N gives the fix of another reading. --text prints all of one, and --output FILE saves it as UTF-8.
