legend-block = **A block** is one piece of memory. `#1` is the first that the program allocates; `S1` is one that the interpreter shares.
legend-slot = **A slot** holds one character, shown above its bytes in hex. The grey `\0` ends the string. Point at any cell, or tap it, to ask about it.
legend-hatching = **Hatched** bytes have not been written. **Yellow** ones have just changed, or are being read.
legend-header = **The header** describes the slots. `kind` is their width in bytes, and `refcnt` counts who is using the object.
legend-writer = **The writer** builds a string. It has `size` slots, the next free one is `pos`, and they hold characters up to `maxchar`. It will never allocate fewer than `min_length`.
legend-pointer = **An arrow** is a pointer. `#1+56` points 56 bytes into block `#1`.
legend-bars = **A bar** is a block, and its width is its size. Blue is the header, green the text, and the pale end is what the allocator adds. A zigzag marks a block that is too long to draw to scale.
legend-keys = Keys: `←` `→` step, `Space` play, `A` next allocation, `D` detail, `L` Lines, `+` `-` speed, `Home` `End` first and last.
