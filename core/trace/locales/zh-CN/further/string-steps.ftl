## Building

step-unchanged = **结果就是 { $block } 本身。**
    .why = { $cause ->
        [same] 没有什么要改的，而对象又永远不变，复制一份只是浪费。
        [whole] 什么也没有去掉，而对象又永远不会改变，复制一份纯属浪费。
        [empty] 另一个操作数是空的，没有东西可加，也就不用复制。
        [once] 这样重复不会带来任何变化，所以不用复制。
        [only] 只有一项，没有什么可连接的。
       *[interned] 它已经驻留过了。
    }
step-part = **保留 `[{ $start }:{ $end }]` 这一部分**，长度为 { $length }。
    .why = 字符串不会改变，也不会指向别的对象的内部，所以这一部分必须单独成为一个对象。
step-item = **下标 { $index } 处是 { $ch }。**
    .why = 所有槽位一样宽，所以一步就能找到：第 { $index } × { $kind } = { $offset } 个字节。Python 没有字符类型，结果是一个字符串。
step-picked = **按步长 { $stride } 挑出 { $count } 个，放进 { $block }。**
    .why = 它们不是按这个顺序挨在一起的，只能一个个复制。
step-match = { $verdict ->
        [found] **这一端和 { $block } 完全一致**。
       *[absent] **这一端和 { $block } 不一致**，什么也不去掉。
    }
    .why = `{ $method }` 把参数当作一整段文本，按顺序比较，最多去掉一次。
    .mark = 比较
step-total = **这 { $count } 段一共需要 { $length } 个 { $kind } 字节的槽位**：共 { $size } 字节，即 { $block }。
    .why = { $width ->
        [fixed] 先把长度加起来，所以只需分配一次。
       *[other] 先把长度加起来，所以只需分配一次。最宽的那一段决定了所有槽位的宽度。
    }
    .mark = 分配
step-copy-in = **把 { $from } 的内容复制到 { $block }**：共 { $count } 个槽位，从槽位 { $index } 放起。
    .why = { $verdict ->
        [same] 槽位一样宽，字节原样复制。
       *[padded] 新的槽位更宽，所以每个字符都用零补足到 { $kind } 字节。
    }
step-copy-rest = **又有 { $count } 段复制到 { $block }。**
    .why = 很长的重复过程合并成了一步。
step-repeated = **把 { $from } 重复 { $times } 遍，填满 { $block }。**
    .why = 最终的大小事先就知道，所以只分配一次，剩下的只是复制。
step-must-copy = **{ $block } 必须复制一份**，尽管结果马上就会取代它。
    .why = { $cause ->
        [outside] 从 3.11 起，只有函数自己的变量才能提前放开它的字符串。在函数之外，每次 `+=` 都要复制已有的全部文本。
        [declared] 这个名字被声明为 `global`，这样的名字要等新字符串做好才放开旧的。所以每次 `+=` 都要复制已有的全部文本。
        [member] 属性或元素要等新字符串做好才放开旧的，所以每次 `+=` 都要复制已有的全部文本。可以把各段收进列表，再用 `join` 连接。
        [captured] 另一个函数也在用这个变量，所以它要等新字符串做好才放开旧的。
        [general] 这条指令之前遇到过别的值，所以眼下没有特化成加长字符串的形式。
        [fused] 同一行的下一条语句和这次赋值合用一条指令，Python 因此没有发现这个机会。如果单独写一行，字符串就可以加长。
       *[cold] 这条指令特化之后，Python 才会加长字符串。从 3.12 起，之前执行过一次即可；在 3.11 中，调用和 `for` 循环的轮数要合计满八次。
    }
step-unbind = **名字 `{ $name }` 提前解除了对 { $block } 的引用。**
    .why = 反正它马上就要被重新赋值。现在没有别人能看到这个字符串，改动它是安全的。从 3.11 起，只有函数的局部变量才会这样做。
step-cannot-grow = **{ $block } 不能原地加长**，只好新建一个字符串。
    .why = { $cause ->
        [shared] 还有别的地方引用着它，不能让对方看到它变了。
        [hashed] 它的哈希值已经算过（字面量都是如此），可能正被当作键使用，所以不能改。
        [interned] 它是驻留的或者是空串，必须保持原样。
       *[narrow] 它的布局放不下要追加的字符。
    }
step-in-place = **{ $block } 直接加长**，从 { $before } 字节变成 { $size } 字节。
    .why = 在程序看来，字符串永远不变。既然没有别的引用，用 `realloc` 就省去了新建一个的麻烦。{ $placing ->
        [stays] 它的内存块里还有空位，不必复制。
        [moves] 它的内存块已经满了，分配器把它复制到一个更大的里面。
       *[unknown] 超过 512 字节的内存块由 C 库处理，往往能原地加长。
    }
    .mark = 扩容

## Rarer steps of compiling, writing and showing

step-retry-echo = **`{ $encoding }` 表示不了这个 repr**，于是交互式解释器改用 `backslashreplace` 重试。
    .why = 回显不会因为缺字而失败，它会改成显示转义序列。`print` 就没有这第二次机会。
step-warn = CPython 给出 **`{ $class }`**，然后继续。
    .why = { $message }
step-widen-ahead = **替换内容需要 { $kind } 字节的槽位**，写入器分配一个更宽的字符串。
    .why = 同一个字符串的槽位必须等宽。{ $block } 有 { $length } 个槽位，占 { $size } 字节。
    .mark = 加宽
step-held-back = **{ $bytes } 暂不读取**：这个字符只到了开头，结尾还没来。
    .why = 调用者说过后面可能还有数据，所以这不算错误。它会得知已用掉 { $index } 个字节。
    .mark = 截断
step-substitute = { $count ->
        [0] **`{ $name }` 什么也不写**，直接跳过。
       *[other] **`{ $name }` 把它替换成 { $bytes }。**
    }
    .why = { $name ->
        [ignore] 输出里看不出有字符丢失。
        [replace] 每个字符都变成一个问号，原来是什么就找不回来了。
        [backslashreplace] 这些字节拼成 `{ $text }`，读者能由此知道原来的字符。
        [xmlcharrefreplace] 这些字节拼成 `{ $text }`，其中是十进制的码点，浏览器会把它显示成原来的字符。
        [namereplace] 这些字节拼成 `{ $text }`，写在 Python 字面量里就能还原成原来的字符。
        [surrogatepass] 代理码点被当作普通字符来编码。
       *[surrogateescape] 每个代理码点还原成当初的那个字节。
    }
step-bytes-grow = **输出需要 { $needed } 字节**，现在写到占 { $size } 字节的 { $block } 中。
    .why = 替换内容比预留的空间长。如果后面可能还有内容，写入器会多留四分之一，在 Windows 上是一半。
    .mark = 扩容
step-unfolded = **编译器把它留到运行时再算。**
    .why = 为了不让代码太大，只有结果不超过 { $limit } 个字符时才保留提前算出的结果。所以这一行每运行一次，都会新建一个字符串。
step-untraced = **`{ $what }` 得到 { $block }**，占 { $size } 字节。
    .why = 值和内存布局都是准确的，但这里不展示该操作的内部过程。
step-reserve-heap = **编码器分配 { $block }，可容纳 { $count } 字节**，用来放 { $length } 个字符。
    .why = 这种宽度的字符，UTF-8 最多要 { $each } 字节，写入器自带的 { $room } 字节缓冲区放不下。
    .mark = 编码
