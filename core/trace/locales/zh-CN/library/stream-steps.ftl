## StringIO

step-new-string-io = { $keeping ->
        [pieces] **`StringIO` 先进入收集状态**：它会保留交给它的每个字符串。
        [writer] **`StringIO` 先进入收集状态**：它会把每个字符串复制到写入器里。
       *[array] **`StringIO` 会把文本放在数组 { $block } 里。**
    }
    .why = { $keeping ->
        [array] 它有初始文本，所以预计会被读取或改写。
       *[other] 只要每次都写在末尾，这样最快。它的数组 { $block } 暂时空着。
    }
step-piece-kept = **`StringIO` 保留 { $block } 本身**，作为第 { $count } 段。
    .why = 现在还不复制。等到要取整段文本时，才把各段连接起来。从 3.12 起改由写入器复制。
step-piece-copied = **{ $from } 被复制进来**，从槽位 { $index } 开始，还剩 { $spare } 个空槽位。
    .why = 这个写入器属于 `StringIO`，它的缓冲区在两次 `write` 之间一直保留。
step-gathering-goes-on = **{ $block } 就是结果**，`StringIO` 以它为起点重新收集。
    .why = 之后可能还要写入。所以每写一次就取一次值，每次都会复制整段文本。
step-gathering-ends = **`StringIO` 停止收集**，把文本搬到它的数组里。
    .why = 要读取一部分或在中间写入，就需要能直接访问和修改的槽位。此后它不会再回到收集状态。
step-array-resized = **数组 { $block } 现在有 { $length } 个槽位**：{ $size } 字节。
    .why = 不管文本是什么，每个槽位都是 4 字节，所以数组永远不用加宽。
step-array-filled = **{ $from } 被复制到 { $block } 里**，从槽位 { $index } 开始。
    .why = 在那里每个字符都占 4 字节，ASCII 也不例外。
