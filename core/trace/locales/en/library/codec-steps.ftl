## The rarer codecs, Windows, and search functions of the program's

step-idea = { $idea ->
        [designate] **An escape sequence changes the character set**: { $from } → { $to }.
        [lock] **One byte shifts between two sets**: { $from } → { $to }.
        [single] **{ $from } borrows one character from another set**, at { $to }.
        [combined] **A letter and its mark share one code**: { $from } → { $to }.
        [second-plane] **The table holds only the last 16 bits**: { $from } → { $to }.
        [five-bits] **Five bits for each letter of the syllable**: { $from } → { $to }.
        [units] **UTF-7 goes by way of UTF-16**: `{ $from }` → `{ $to }`.
        [six-bits] **Each digit stands for six bits**: `{ $from }` → `{ $to }`.
        [nibbles] **Each digit stands for four bits**: `{ $from }` → `{ $to }`.
        [rotate] **`{ $from }` moves 13 letters on, to `{ $to }`.**
        [quoted] **`=` and two hex digits stand for a byte**: `{ $from }` → `{ $to }`.
        [backslash] **A backslash escape stands for a byte**: `{ $from }` → `{ $to }`.
        [basic] **The ASCII stands first, up to a hyphen**: `{ $from }` → `{ $to }`.
        [insertion] **One number says which character, and in which gap**: { $from } → { $to }.
        [digits] **The number is spelled in `a`–`z` and `0`–`9`**: `{ $from }` → `{ $to }`.
        [labels] **The name is cut at its dots**: `{ $to }`.
        [nameprep] **`{ $from }` is tidied to `{ $to }`.**
        [prefix] **`xn--` marks a label as Punycode**: `{ $from }` → `{ $to }`.
        [system-page] **Windows converts it, by this computer's code page**: `{ $from }` → `{ $to }`.
        [best-fit] **The code page lacks { $from }, so Windows puts `{ $to }` for it.**
       *[line-ends] **`{ $from }` becomes `{ $to }`.**
    }
    .why = { $idea ->
        [designate] The same bytes mean other characters from here on. So one lost escape garbles all the text up to the next.
        [lock] 0E goes to the set that is kept in G1, which here is Korean. 0F goes back to ASCII, in G0.
        [single] The set in use does not change, so no escape is needed to come back.
        [combined] Unicode has no single character for this pair, so an encoder must look ahead before it writes the letter.
        [second-plane] All of its characters past U+FFFF are in plane 2, where Unicode keeps the rarer ideographs.
        [five-bits] Johab needs no table for Hangul. After a 1 come the first consonant, the vowel and the last consonant.
        [units] ASCII stands for itself. A run of anything else starts with `+`, and ends with `-` where that is needed.
        [six-bits] Three bytes are 24 bits, and so four digits. All 64 digits are printable ASCII, which any mail can carry.
        [nibbles] So a byte is always two digits.
        [rotate] The alphabet has 26, so doing it twice gives the text back. Anything but an ASCII letter stays.
        [quoted] Printable ASCII stays as it is, so mostly English text can still be read. A lone `=` breaks a long line.
        [backslash] They are the escapes of a Python literal.
        [basic] What follows the hyphen says which other characters go where.
        [insertion] Imagine trying each code point from U+0080 up, in each gap in turn. The number counts the tries since the last character.
        [digits] A small digit ends a number, so nothing need stand between two.
        [labels] Each part, called a label, is converted alone. One that is plain ASCII stays as it is.
        [nameprep] Case and variant forms are folded away, so that all the ways to write a name reach one site. Decoding cannot bring them back.
        [prefix] Name servers see only ASCII, and need to know nothing of this.
        [system-page] Python has no table for this codec. The same line gives another result on a computer in another country.
        [best-fit] This is called a best fit. It looks a little alike, and nothing shows that the text has changed.
       *[line-ends] On Windows a stream of text ends each line with two bytes, 0D 0A. A stream of bytes changes nothing.
    }
step-to-console = **The console is handed the text as UTF-16**, { COUNT($count, "unit") } in { $block }.
    .why = Since 3.6, Python does not use the console's code page. So the console takes any character, though its font may not draw it.
step-to-wide = **The text is in { $block } as { COUNT($count, "unit") } of UTF-16.**
    .why = Windows' own functions take and give text only in that form, as an array of `wchar_t`.
step-own-registered = **The function joins the end of the search path**, which now has { $count }.
    .why = It is not called yet. It will be asked only about names that no cache and no earlier function knows.
step-own-search = { $verdict ->
        [found] **Search function [{ $index }] knows `{ $key }`**, and returns a codec.
       *[other] **Search function [{ $index }] does not know `{ $key }` either**, and returns `None`.
    }
    .why = Each is given the tidied name, not the one that was typed. The first answer that is not `None` is kept.
step-held-text = **{ $ch } is held back**, and not yet written.
    .why = The next character may combine with it into one code. It is written when more text comes, or with `final=True`.
row-designate = Escape
row-lock = Shift
row-single = Single shift
row-combined = Letter and mark
row-second-plane = Plane 2
row-five-bits = Letters
row-units = UTF-16
row-six-bits = Six bits
row-nibbles = Four bits
row-rotate = Rotate
row-quoted = Quoting
row-backslash = Escape
row-basic = ASCII part
row-insertion = Character and gap
row-digits = Digits
row-labels = Labels
row-nameprep = Nameprep
row-prefix = Prefix
row-system-page = Windows
row-best-fit = Best fit
row-line-ends = Line end
