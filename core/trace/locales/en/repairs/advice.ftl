# What is said about other tracebacks. tests/conformance/advice.py needs a failing program for every message here.

diagnosis-wants-bytes = **Text (`str`) met something that takes only `bytes`.**
    .why = Python 3 never turns one into the other by itself, because that takes an encoding. `.encode` makes bytes of text, and `.decode` makes text of bytes. The fix assumes UTF-8; name another encoding if the data is in one.
diagnosis-wants-text = **`bytes` met something that takes only text (`str`).**
    .why = Python 3 never turns one into the other by itself, because that takes an encoding. The fix assumes that the bytes are text in UTF-8. If they are not text, as a picture is not, keep them as bytes: give a file a `b` in its mode, and give JSON their base64. Do not use `str(data)`, which writes `b'…'`.
diagnosis-decodes-text = **This is text (`str`) already, so there is nothing to decode.**
    .why = Only `bytes` are decoded. Code for Python 2, or for an older release of a library, often has such a call, and it can go.
diagnosis-encodes-bytes = **These are `bytes` already, so there is nothing to encode.**
    .why = Only text is encoded, and the call can go. If it is text that you want, use `.decode` in its place.
diagnosis-needs-binary-mode = A pickle is bytes, and the file was opened for text. Add `b` to the mode of that `open`, and take out any `encoding=`.
diagnosis-needs-text-mode = `csv`, `json` and `print` work with text, and the file was opened for bytes. Take the `b` out of the mode of that `open`, and add `encoding='utf-8'`. For `csv`, add `newline=''` too.
diagnosis-host-name = **A host name has an empty part, or one of more than 63 characters.**
    .why = Your text's encoding is fine: Python encodes every host name with `idna`, which checks the parts between the dots. Print the name with `repr`. Look for a dot at its start or two in a row, which an empty setting leaves, and for a whole address or a `user:password@` where only the host belongs.
