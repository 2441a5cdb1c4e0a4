## What a part of the diagram says of itself when it is asked about

topic-none = 这一步没有格子。
topic-keys = 用方向键在格子间移动，按 Esc 退出。

## Titles

topic-slot = 槽位 { $index }
topic-input-byte = 输入中下标为 { $index } 的字节
topic-input-character = 输入中下标为 { $index } 的字符
topic-index = 下标 { $index }
topic-grapheme = 读者眼中的一个字
topic-terminator = 结束符
topic-header = 字段
topic-written = 已写的槽位
topic-changed = 刚写入的槽位
topic-unwritten = 未写的槽位
topic-rounding = 分配器多给的部分

## Labels

topic-character = 字符
topic-code-point = 码点
topic-code-points = 码点
topic-name = 名称
topic-byte = 字节
topic-bytes = 内存中
topic-bits = 二进制
topic-ascii = ASCII
topic-utf8 = UTF-8
topic-offset = 块内偏移
topic-utf8-offset = UTF-8 偏移
topic-slice = 切片
topic-value = 值
topic-size = 大小
topic-slots = 槽位数 × 宽度

## Notes

topic-byte-note = 字节只是一个数。它表示什么字符，取决于编码。
topic-low-first-note = 低位字节在前，所以 { $bytes } 就是 { $value }。
topic-surrogate-note = 代理码点单独不成字符，UTF-8 也没有对应的字节。
topic-spells-note = { $count ->
        [1] 这一个字节就表示这个字符。
       *[other] 这个字符由 { $count } 个字节表示，这是其中第 { $nth } 个。
    }
topic-grapheme-note = 在 Python 看来这里有 { $count } 项，len() 每一项都算。
topic-terminator-note = C 代码靠这个零知道内容到哪里结束。len() 不算它。
topic-header-note = 它们描述内存块里的内容。内容再少，也要占这么多空间。
topic-written-note = 内容就存在这里。同一个内存块里，每个槽位都一样宽。
topic-changed-note = 这一步刚往里面写了内容。
topic-unwritten-note = 空间已经留好，但还没有写入任何内容。
topic-rounding-note = 分配器只有几种固定大小的内存块。申请 { $size } 字节，它给了 { $given } 字节。
topic-padding-note = 没有用到的空间，让后面的内容从对齐的位置开始。

## What each field is for, by its name in C

topic-field-ob_refcnt = 这个对象被引用的次数。降到零时对象就被释放；永生对象永远不会降到零。
topic-field-ob_type = 指向对象的类型。
topic-field-ob_size = 存了多少个字节。len() 读的就是它。
topic-field-ob_shash = 哈希值，算过一次就记下来。在那之前是 -1。
topic-field-ob_sstate = 字符串不在驻留表里时为零。
topic-field-length = 有多少个槽位。len() 直接读它，不用逐个去数。
topic-field-hash = 哈希值，算过一次就记下来。在那之前是 -1。
topic-field-interned = 字符串不在驻留表里时为零。
topic-field-kind = 每个槽位占几个字节：1、2 或 4，由最宽的字符决定。
topic-field-compact = 为 1 时，槽位紧跟在头部后面，同在一个内存块里。
topic-field-ascii = 为 1 时，字符串全是 ASCII，槽位里的字节同时也是它的 UTF-8。
topic-field-ready = 字符串有了 1、2 或 4 字节的槽位之后为 1。
topic-field-statically_allocated = 为 1 时，这个字符串是解释器内置的。
topic-field-wstr = 指向用 C 的宽字符表示的文本，没有则为 NULL。
topic-field-wstr_length = wstr 指向多少个宽字符。
topic-field-utf8 = C 代码要过 UTF-8 之后，指向那份副本。在那之前是 NULL。
topic-field-utf8_length = UTF-8 副本有多少个字节。
topic-field-str = 指向存放字符的内存块。
topic-field-defenc = C 代码要过默认编码的版本之后，指向那份副本。
topic-field-data = 指向第一个槽位。
topic-field-buffer = 指向正在填写的对象（如果已经有了）。
topic-field-obj = 指向正在填写的对象（如果已经有了）。
topic-field-maxchar = 槽位能存的最大码点。遇到更大的就得换缓冲区。
topic-field-size = 写入器能填多少个槽位，再多就得重新申请。
topic-field-pos = 下一个要填的槽位。
topic-field-min_length = 写入器分配的槽位不会少于这个数。
topic-field-min_char = 写入器的槽位总是宽到能存下这个码点。
topic-field-min_size = 到目前为止向写入器要了多少字节。
topic-field-allocated = 写入器能容纳多少字节。
topic-field-overallocate = 为 1 时，写入器会多申请一些空间，以减少扩容次数。
topic-field-readonly = 为 1 时，缓冲区是别处的字符串，要先复制才能追加。
topic-field-use_bytearray = 为 1 时，结果是 bytearray。
topic-field-use_small_buffer = 为 1 时，字节还放得进写入器自己的小缓冲区。
