## StringIO

step-new-string-io = { $keeping ->
        [pieces] **The `StringIO` starts by gathering**: it will keep each string that it is given.
        [writer] **The `StringIO` starts by gathering**: it will copy each string into a writer.
       *[array] **The `StringIO` will keep its text in an array**, { $block }.
    }
    .why = { $keeping ->
        [array] It has a first text, so it expects to be read, or written over.
       *[other] That is quickest while every write is at the end. Its array, { $block }, stays empty for now.
    }
step-piece-kept = **The `StringIO` keeps { $block } itself**, as piece { $count }.
    .why = Nothing is copied yet. The pieces are joined when the whole text is asked for. From 3.12, a writer copies them instead.
step-piece-copied = **{ $from } is copied in** at slot { $index }, which leaves { COUNT($spare, "slot") } free.
    .why = The writer belongs to the `StringIO`, and keeps its buffer from one `write` to the next.
step-gathering-goes-on = **{ $block } is the result**, and the `StringIO` starts to gather again from it.
    .why = More may yet be written. So asking for the value after every write copies the whole text every time.
step-gathering-ends = **The `StringIO` stops gathering**, and moves its text to its array.
    .why = To read a part or to write in the middle, it needs slots that it can reach and change. It never goes back.
step-array-resized = **The array { $block } gets { COUNT($length, "slot") }**: { $size } bytes.
    .why = Every slot has 4 bytes, whatever the text, so the array never has to widen.
step-array-filled = **{ $from } is copied into { $block }**, from slot { $index }.
    .why = Each character takes 4 bytes there, even if it is ASCII.
