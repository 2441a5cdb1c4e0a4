## What a part of the diagram says of itself when it is asked about

topic-none = This step has no cells.
topic-keys = Arrow keys go from cell to cell. Esc leaves.

## Titles

topic-slot = Slot { $index }
topic-input-byte = Byte { $index } of the input
topic-input-character = Character { $index } of the input
topic-index = At index { $index }
topic-grapheme = One character to a reader
topic-terminator = The terminator
topic-header = Fields
topic-written = Written slots
topic-changed = Slots that were just written
topic-unwritten = Unwritten slots
topic-rounding = Added by the allocator

## Labels

topic-character = Character
topic-code-point = Code point
topic-code-points = Code points
topic-name = Name
topic-byte = Byte
topic-bytes = In memory
topic-bits = Bits
topic-ascii = In ASCII
topic-utf8 = In UTF-8
topic-offset = Offset in block
topic-utf8-offset = Offset in UTF-8
topic-slice = Slice
topic-value = Value
topic-size = Size
topic-slots = Slots × width

## Notes

topic-byte-note = A byte is only a number. What it spells depends on the encoding.
topic-low-first-note = The low byte comes first, so { $bytes } is { $value }.
topic-surrogate-note = A surrogate is no character by itself, and UTF-8 has no bytes for it.
topic-spells-note = { $count ->
        [1] This byte spells the character by itself.
       *[other] This is byte { $nth } of the { $count } that spell the character.
    }
topic-grapheme-note = Python sees { $count } items here, and len() counts each of them.
topic-terminator-note = A zero tells C code where the contents end. len() does not count it.
topic-header-note = They describe what the block holds, and take this room however little that is.
topic-written-note = These hold the contents. Every slot of a block has the same width.
topic-changed-note = This step has put something in them.
topic-unwritten-note = The room is reserved, but nothing has been put there yet.
topic-rounding-note = The allocator keeps blocks of only certain sizes. Asked for { $size } bytes, it gave { $given }.
topic-padding-note = Unused room, which makes what follows start at a round offset.

## What each field is for, by its name in C

topic-field-ob_refcnt = How many references there are to this object. It is freed when that falls to zero, which for an immortal one is never.
topic-field-ob_type = Points to the object's type.
topic-field-ob_size = How many bytes it holds. len() reads this.
topic-field-ob_shash = The hash, kept once it has been worked out. Until then it is -1.
topic-field-ob_sstate = Zero, unless the string is in the interned table.
topic-field-length = How many slots it has. len() reads this, and counts nothing.
topic-field-hash = The hash, kept once it has been worked out. Until then it is -1.
topic-field-interned = Zero, unless the string is in the interned table.
topic-field-kind = How many bytes each slot takes: 1, 2 or 4, as the widest character needs.
topic-field-compact = 1 if the slots follow the header in the same block.
topic-field-ascii = 1 if the string is all ASCII. Its slots are then its UTF-8 too.
topic-field-ready = 1 once the string has its slots of 1, 2 or 4 bytes.
topic-field-statically_allocated = 1 if the string is built into the interpreter.
topic-field-wstr = Points to the text in C's wide characters, or is NULL.
topic-field-wstr_length = How many wide characters wstr points to.
topic-field-utf8 = Points to a copy in UTF-8, once C code has asked for one. Until then it is NULL.
topic-field-utf8_length = How many bytes the copy in UTF-8 has.
topic-field-str = Points to the block that holds the characters.
topic-field-defenc = Points to a copy in the default encoding, once C code has asked for one.
topic-field-data = Points to the first slot.
topic-field-buffer = Points to the object that is being filled, once there is one.
topic-field-obj = Points to the object that is being filled, once there is one.
topic-field-maxchar = The largest code point that the slots may hold. A larger one needs a new buffer.
topic-field-size = How many slots the writer may fill before it must ask for more.
topic-field-pos = The next slot to fill.
topic-field-min_length = The writer never allocates fewer slots than this.
topic-field-min_char = The writer's slots are always wide enough for this code point.
topic-field-min_size = How many bytes have been asked of the writer so far.
topic-field-allocated = How many bytes the writer has room for.
topic-field-overallocate = If 1, the writer asks for more room than it needs, so as to grow less often.
topic-field-readonly = If 1, the buffer is someone else's string, which is copied before anything is added.
topic-field-use_bytearray = If 1, the result is a bytearray.
topic-field-use_small_buffer = If 1, the bytes still fit inside the writer itself.
