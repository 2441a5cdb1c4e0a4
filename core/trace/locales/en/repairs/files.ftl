diagnosis-accepts = `{ $name }`
    .escapes = `{ $name }`, with the stray bytes as escapes
    .strays = `{ $name }`, with the stray bytes as `{ $strays }`
diagnosis-fails = `{ $name }` stops at position { $position }, byte { $byte }: { $reason }
diagnosis-binary = **This is not text.** It starts as this kind of file does: { $format }. Read it as bytes, or with a library for that format.
diagnosis-bytes-ascii = **These bytes are all ASCII**, which reads the same in all the usual encodings.
diagnosis-bytes-shifts = **These bytes are `{ $name }`**, which shifts between ASCII and other characters.
diagnosis-bytes-marked = **These bytes start with a BOM, which says that they are `{ $name }`.**
diagnosis-bytes-utf-8 = **These bytes are valid UTF-8**, which seldom happens by chance.
diagnosis-bytes = { $confidence ->
        [sure] **These bytes are `{ $name }`.** No other reading of them comes close.
        [likely] **These bytes are most likely `{ $name }`.**
        [choice] **These bytes are not enough to identify their encoding.** The first few readings are about equally likely.
       *[unknown] **The encoding of these bytes is not known.** No reading looks much like language. They may not be text at all.
    }
diagnosis-bytes-guess = Bytes do not record their encoding, and many codecs accept almost anything. The readings are in order of how much they look like language, so choose the one that makes sense.
diagnosis-bytes-lines = All of the file was read. Each reading shows the lines that tell the likeliest apart: { $lines }.
diagnosis-bytes-damaged = { $confidence ->
        [sure] **This is `{ $name }`, damaged on these lines: { $lines }.**
       *[likely] **This is most likely `{ $name }`, damaged on these lines: { $lines }.**
    }
    .why = Another encoding would garble all the rest. The fix reads all that is whole, and keeps each stray byte in sight as an escape.
diagnosis-bytes-strays = { $confidence ->
        [choice] The stray bytes were written in another encoding, perhaps `{ $name }`: { $words }. Choose a reading to mend them too.
       *[likely] The stray bytes are probably `{ $name }`: { $words }. Choose that reading to mend them too.
    }
    .unknown = The stray bytes are not text in any usual encoding.
diagnosis-bytes-cut = The stray bytes are characters that were cut in the middle, by a size limit or an unfinished download. The cure is to get the rest.
diagnosis-saved-so = The bytes themselves are valid `{ $name }`. The text was like this before it was saved.
    .partly = **Some of its text was garbled before it was saved.** The second reading repairs that.
    .wrapped = Some of its text is written as escapes or entities. The second reading spells that out.
