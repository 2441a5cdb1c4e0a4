## Healthy text

diagnosis-ascii = **This is plain ASCII**, which reads the same in all the usual encodings. There is nothing to repair.
diagnosis-healthy = { $confidence ->
        [sure] **This text is healthy.** None of the usual mix-ups of encodings explains it better.
        [likely] **This text is probably healthy.** None of the usual mix-ups of encodings explains it better.
        [choice] **This text may be healthy**, but there is too little of it to tell. If it makes no sense, it may be one of these.
       *[unknown] **It is not known whether this is garbled.** It does not read like a language that strscope knows, and no repair reads better. More text, or the file that it came from, may tell.
    }
diagnosis-invisible = **This text is not garbled, but has characters that do not show**: { $names }.
    .why = They come from web pages, spreadsheets and word processors. They make `==`, `int()` and a dictionary's keys fail on text that looks right. The fix takes them out, and turns the special spaces into plain ones.
diagnosis-decomposed = **This text is not garbled, but it is decomposed (NFD).** Some of its letters are written as a base and a separate mark.
    .why = It has { $count } code points, where the usual form, NFC, has { $fewer }. The two look alike and are not equal. File names from macOS are often decomposed. Normalise text before you compare it.
diagnosis-as-it-looks = The text as it looks

## Garbled text

diagnosis-garbled = { $confidence ->
        [sure] **This is garbled, and can be repaired.** It says: { $text }
        [likely] **This is garbled, and can be repaired.** It most likely says: { $text }
        [choice] **This may be garbled, but the evidence does not settle it.** Choose the reading that makes sense, or paste more text.
       *[unknown] **This looks garbled, but what it says is not known.** None of these readings looks much like language. More text, or the file that it came from, may tell.
    }
    .why = Its bytes were decoded with the wrong encoding, but none was lost. The fix undoes that. The lasting cure is to name the right encoding where the text is first read.
diagnosis-partial = Only part of this text is garbled, so no one `encode` and `decode` mends all of it.
diagnosis-guessed = Some bytes were dropped or changed on the way. **These characters are put back from what is around them, so check them:** { $guesses }
diagnosis-by-pieces = The fix names each garbled piece of this text, and so does not suit other texts. The lasting cure is to name the right encoding where the text is first read.
diagnosis-no-line = No short fix can do this repair, so copy or save the text from here. The lasting cure is to name the right encoding where the text is first read.
diagnosis-misread = `{ $source }` was read as `{ $assumed }`
diagnosis-then = ;{" "}then{" "}
diagnosis-wrapped = { $confidence ->
        [sure] **This text is spelled in ASCII, and nothing is lost.** It says: { $text }
       *[likely] **This text is spelled in ASCII.** It most likely says: { $text }
    }
    .why = Programs write so where only ASCII is safe. Whatever reads the text should undo that, as the fix does.
    .mail = it was written as a mail header
    .json = it was written as JSON, with escapes
    .escapes = it was written with escapes, as `repr` and `ascii` do
    .entities = it was written with HTML entities
    .percent = it was percent-encoded, as in an address
    .quoted-printable = it was written as quoted-printable, as in a mail
    .codec = it was encoded as `{ $name }`, and never decoded

## Losses

diagnosis-lost = **Some of this text is lost, and that cannot be undone.** Each `{ $scar }` stands where a decoder threw bytes away.
    .why = The replacement character, U+FFFD, marks each loss, and is the same whatever it replaced. Go back to the original file or bytes, and give strscope those.
diagnosis-lost-twice = **Some of this text is lost, and that cannot be undone.** `{ $scar }` is the replacement character, saved as UTF-8 and then misread in turn.
diagnosis-partly-lost = **This is garbled, and some of it is lost. The loss cannot be undone.** What is left most likely says: { $text }
diagnosis-questions = { $confidence ->
        [sure] **These question marks stand for characters that are lost, and cannot be recovered.**
       *[likely] **These question marks probably stand for characters that are lost, and cannot be recovered.**
    }
    .why = An encoder wrote `?` for each character that its encoding lacks. A Windows console, a database column in `latin1`, Excel's plain CSV and `errors='replace'` all do that. Go back to the original, and write it as UTF-8.
diagnosis-lost-example = How such a loss happens
