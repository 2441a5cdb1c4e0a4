fn-iso2022_encode = It encodes to seven-bit bytes, changing the character set as it goes.
    .code =
        for each character: @emitted
            find a set that has it @map-row @map-cell @special @rule
            if another is in use: escape to it @idea
            write its code @emit @output-grow
fn-iso2022_decode = It decodes bytes by whichever set the last escape sequence named.
    .code =
        until the input ends: @decoded @held-back
            if an escape: change the set @idea
            else: look in the set in use @map-row @map-cell @special @rule
            if found: store the character @mapped
            else: stop, and report the bytes @invalid
fn-encoder_encode_stateful = It encodes one part of a stream, and keeps the state for the next.
    .code =
        put any held text in front
        encode, from the kept state
        hold back what may yet combine @held-text
fn-_PyUnicode_EncodeUTF7 = It spells all but ASCII in base64.
    .code =
        allocate 8 bytes a character @output-buffer @small-buffer
        for each run of characters: @emitted
            if ASCII: copy it
            else: write +, then digits @idea
        trim the result @trim @full @empty
fn-PyUnicode_DecodeUTF7Stateful = It reads ASCII, and runs of base64 that begin with `+`.
    .code =
        until the input ends: @held-back
            if +: read digits, 16 bits a unit @idea
            store the characters @untraced @empty
            if broken: ask the handler @invalid @exception @exception-reused
fn-punycode-encode = It spells any text in letters, digits and hyphens.
    .code =
        write the ASCII, and a hyphen
        for the rest, lowest first:
            write how far it is from the last @idea
fn-punycode-decode = It puts the other characters back into the ASCII.
    .code =
        take all before the last hyphen
        for each number after it:
            insert the character that it means @idea
fn-idna-encode = It turns a domain name into the ASCII that name servers take.
    .code =
        cut the name at its dots
        tidy each label, and spell it in ASCII @idea
        join them again @untraced
fn-idna-decode = It turns a domain name back into what people read.
    .code =
        cut the name at its dots
        decode each label that has xn-- @idea
        check that it encodes back the same
        join them again @untraced
fn-transform = This codec is not between text and bytes: its result is of the same kind as its input.
    .code =
        for each stretch of the input:
            respell it @idea
        return them all @untraced
fn-encode_code_page_strict = It asks Windows to encode the whole text in one call.
    .code =
        get the text as UTF-16 @free
        ask for its bytes # WideCharToMultiByte @idea
        allocate that many @output-buffer
        have them written @emitted @trim @full @empty
fn-encode_code_page_errors = Windows has failed on something, so this goes a character at a time.
    .code =
        if strict: raise @exception
        allocate 4 bytes a character @output-buffer @small-buffer
        for each character: @emitted
            ask Windows for its bytes @idea
            if none: ask the handler @unencodable @substitute @output-grow
        trim the result @trim @full @empty
fn-decode_code_page_stateful = It asks Windows to decode the bytes.
    .code =
        ask for UTF-16 # MultiByteToWideChar @idea @to-wide
        if that fails: go a byte at a time
        make a str of it @untraced @empty
fn-PyUnicode_AsWideCharString = It copies a string into the form that the system takes.
    .code =
        allocate an array of wchar_t
        copy each character, or its pair @to-wide
fn-_io__WindowsConsoleIO_write_impl = It stands where a file would, when output goes to a Windows console.
    .code =
        turn the UTF-8 into UTF-16
        hand that over # WriteConsoleW @to-console
