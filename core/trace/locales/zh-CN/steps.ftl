## Calls and memory

step-call = `{ $caller }` 调用 **`{ $function }`**。
step-malloc = 分配器交出 **{ $size } 字节**，记作内存块 { $block }。
    .why = { $given ->
        [0] 超过 512 字节的申请，CPython 会转交给 C 库。
       *[other] 小内存块只有几种固定的规格，所以它实际占 { $given } 字节。
    }新分配的内存里是残留数据。没写过的字节在图中都画成斜线。
step-str-header = **填好 { $block } 的头部**：length 为 { $length }，kind 为 { $kind }。
    .why = kind 就是每个槽位的字节数。数据末尾多放一个全零的槽位，C 代码也就能直接读它。
step-bytes-header = **填好 { $block } 的头部**：数据共 { $length } 字节。
    .why = 数据末尾多放一个零字节，C 代码也就能直接读它。
step-realloc = `realloc` 把 { $block } **从 { $before } 字节调整为 { $size } 字节**。
    .why = { $placing ->
        [stays] 它留在原处，仍占 { $given } 字节。
        [moves] 原来的内存块不再合适，分配器把它复制到一个新的里面。
       *[unknown] 超过 512 字节的内存块由 C 库处理，可能搬家，也可能不搬。
    }头部记下新的长度，结束符移到新的末尾。
step-free = **释放 { $block }**，归还 { $size } 字节。
    .why = 它的引用计数降到了零，已经没有谁在用它。
step-copy = 已写出的 { $count } 字节**搬到 { $block }**。
    .why = 写入器自带的小缓冲区不够用了。
step-empty = **结果为空**，直接使用共享对象 { $block }。
    .why = 每种字符串类型，解释器都只保留一个空对象，谁要都给它。
step-one-char = **{ $ch } 是现成的**，就是共享字符串 { $block }。
    .why = U+00FF 以内的每个字符，解释器都备有一个字符串，不必另占内存块。
step-one-byte = **字节 { $byte } 是现成的**，就是共享对象 { $block }。
    .why = 256 个单字节对象解释器全都备好了，不必另占内存块。

## Compiling

step-literal = **编译器遇到一个字符串字面量**：引号之间是 { $count } 字节的 UTF-8。
    .why = 源代码本身是字节。这一行还没运行，字面量就要先解码成 `str`。
step-bytes-literal = **编译器遇到一个 bytes 字面量**，源码中写了 { $count } 个字符。
    .why = 这一行还没运行，它就要先变成 `bytes` 对象。
step-constant = { $class ->
        [str] **字面量成了 `str` 对象 { $block }**：{ $length } 个字符，整块占 { $size } 字节。
        [unicode] **字面量成了 `unicode` 对象 { $block }**：{ $length } 个字符，两块内存共占 { $size } 字节。
        [old-str] **字面量成了 `str` 对象 { $block }**：{ $length } 字节数据，整块占 { $size } 字节。
       *[bytes] **字面量成了 `bytes` 对象 { $block }**：{ $length } 字节数据，整块占 { $size } 字节。
    }
    .why = 它由编译器{ $class ->
        [str] 从源代码解码而来（过程见“每一步”）
        [unicode] 从源代码解码而来（过程见“每一步”）
       *[bytes] 创建
    }，这发生在这一行运行之前。
step-rewrite = { $cause ->
        [unicode] **`unicode` 字面量都按可能有转义来处理**
       *[backslash] **字面量里有反斜杠**
    }，编译器先分配 { $block } 作为临时空间，共 { $count } 个槽位。
    .why = 转义序列由专门的解码器处理，而它只认 ASCII。把原文改写成 ASCII，六倍的空间一定够用。
step-rewritten = 原文**改写成 { $count } 个 ASCII 字节**，放在 { $block } 中。
    .why = ASCII 之外的字符都先写成 `\U` 转义，随后再解码回来。
step-plain = **照抄普通字节**：从槽位 { $index } 起，共 { $count } 字节。
    .why = 这些字节各自代表自己，不需要转换。
step-escape = 偏移 { $offset } 处的 **`{ $text }` 表示 { $ch }**。
    .why = 转义序列写起来有好几个字符，在字符串里却只是一个。
step-unescaped = **整段文本读完了**，一共得到 { $length } 个字符。
    .why = 每个转义序列给出一个字符，其余内容原样保留。
step-byte-escape = **`{ $text }` 表示字节 { $byte }**，写入槽位 { $index }。
    .why = 转义序列写起来有好几个字符，在对象里却只是一个字节。
step-fold = **编译器提前算出了结果**：{ $block }，占 { $size } 字节。
    .why = 操作数都是常量，结果自然也是常量。从此它的待遇和字面量完全一样。
    .mark = 折叠
step-hash = 编译器**计算常量 { $block } 的哈希值**。
    .why = 它用字典登记常量，相等的只留一份。算出的哈希值会保存在头部。
step-intern = { $cause ->
        [name] **{ $block } 被驻留**，因为它看起来像一个名字。
       *[other] **把 { $block } 放入驻留表。**
    }
    .why = { $cause ->
        [name] 只含 ASCII 字母、数字和下划线的常量会被放进一张表，相等的就可以共用同一个对象。
       *[other] 驻留表里还没有相等的字符串，于是把它放进去。以后再驻留相等的字符串，得到的就是这个对象。
    }
step-not-interned = **编译器不会自动驻留 { $block }**，因为其中有 { $ch }。
    .why = 驻留就是在一张表里只留一份供大家共用，编译器只对看起来像名字的常量这样做。其他内容相同的常量，只有一起编译时才是同一个对象。
step-reuse = { $cause ->
        [constant] **同一段代码里已经有相等的常量**，于是用 { $block } 代替 { $made }。
       *[other] **驻留表里已经有相等的字符串**，于是用 { $block } 代替 { $made }。
    }
    .why = { $cause ->
        [constant] 脚本是整个一起编译的，而在交互式解释器里，每一行单独编译；从 3.13 起，同一行里的每条语句也单独编译。
       *[other] 字符串不会改变，共用是安全的。同样的文本，表里最多只有一个字符串。
    }
    .mark = 共用

## Running

step-bind = **名字 `{ $name }` 现在指向 { $block }。**
    .why = 赋值不复制任何内容。名字只是持有一个引用，让对象继续存活。
step-bind-other = **名字 `{ $name }` 现在指向**一个 `{ $class }` 类型的值。
    .why = 图中只画字符串和字节串。
step-import = **名字 `{ $name }` 现在指向模块 `{ $module }`。**
    .why = 这里不展示导入的过程。
step-pass = **这里无事可做。**
    .why = 没有创建或改动任何字符串。
step-condition = { $verdict ->
        [true] **条件成立**，执行下面的代码块。
       *[false] **条件不成立**，跳过下面的代码块。
    }
    .why = 判断本身不会创建或改动字符串。
step-value = { $class ->
        [str] **结果是 `str` 对象 { $block }**：{ $length } 个字符，整块占 { $size } 字节。
        [unicode] **结果是 `unicode` 对象 { $block }**：{ $length } 个字符，两块内存共占 { $size } 字节。
        [old-str] **结果是 `str` 对象 { $block }**：{ $length } 字节数据，整块占 { $size } 字节。
       *[bytes] **结果是 `bytes` 对象 { $block }**：{ $length } 字节数据，整块占 { $size } 字节。
    }
    .why = 从此以后，它的内容不会再变。
step-discard = { $class ->
        [NoneType] **结果是 `None`**，不显示任何内容。
       *[other] **`{ $class }` 类型的结果被丢弃。**
    }
    .why = 交互提示符会回显 `None` 以外的所有值；从 3.13 起，一行里只回显最后一条语句。脚本则什么都不回显。
step-computed = **`{ $what }` 得到 `{ $value }`。**
    .why = 图中只画字符串和字节串，也不展示该操作的内部过程。
step-sizeof = { $kind ->
        [0] **{ $block } 的大小是 { $total } 字节**：头部 { $header }
       *[other] **{ $block } 的大小是 { $total } 字节**：{ $header } + { $length } × { $kind } + { $kind }
    }{ $extra ->
        [0] {""}
       *[other] {" "}+ { $extra }
    }。
    .why = 也就是头部，加上各个槽位，再加结束符。{ $extra ->
        [0] {""}
       *[other] 最后一项是它拥有的另一块内存 { $buffer }。
    }
step-measure = 第一遍先量出 **repr 需要 { $length } 个字符**。
    .why = 其中包括引号和 { $escaped } 处转义。先量后写，只需分配一次。
step-repr = **`repr` 生成带引号的写法**，这是一个新字符串 { $block }，占 { $size } 字节。
    .why = { $escaped ->
        [0] 内容全都可以打印，原样抄到引号之间即可。
       *[other] 这个版本的 Python 不能直接放进引号的内容，要用反斜杠写出，这里共 { $escaped } 处。
    }
step-output = **向终端发送 { $count } 个字节**，编码为 `{ $encoding }`。
    .why = 终端只接收字节，不接收字符串，所以文本在输出时要先编码。字节数包括换行符或分隔符。
step-to-terminal = **文本输出前必须先转成字节**，用的编解码器是 `{ $encoding }`。
    .why = { $cause ->
        [redirected] 在 Windows 上，输出到文件或管道时用的是 ANSI 代码页。
        [told] 在 UTF-8 模式下（3.15 起默认开启），除非另行指定，Python 都输出 UTF-8。这次运行用 `PYTHONIOENCODING={ $encoding }` 作了指定。
       *[locale] 这个编解码器是 Python 启动时从区域设置得到的，区域设置说明了终端用什么编码。
    }遇到它没有的字符，`print` 就会失败。
step-raise = Python 抛出 **`{ $class }`**。
    .why = { $message }
    .mark = 出错
step-done = { $ending ->
        [prompt] **语句执行完毕**
        [script] **脚本执行完毕**
       *[error] **执行因错误而结束**
    }，共追踪到 { $allocations } 次分配。
    .why = { $blocks ->
        [0] 它分配的内存块一个也没有留下。
       *[other] 还有 { $blocks } 块未释放，共 { $size } 字节。
    }{ $ending ->
        [error] Python 会保留最近一次异常及其中的字符串，直到下一次出错。
       *[other] {""}
    }
step-summary = **第 { $line } 行一直运行到结束**，又走了 { $steps } 步。
    .why = 过程太长，无法保留每一步。结果和计数仍然准确。

## Starting to decode

step-shortcut = **`{ $name }` 在快捷名单上**，直接调用内置的 { $codec } 编解码器。
    .why = 几个常用的名字直通 C 代码，不必查询编解码器注册表。
step-decode = **解码器收到 { $count } 个字节。**
    .why = 分配字符串需要知道长度和宽度，可它还一个字节都没看过。
step-guess = **CPython 猜测内容全是 ASCII**，分配 { $size } 字节，记作 { $block }。
    .why = 大多数文本都是 ASCII，一个字节就是一个字符。每个字符占一个槽位，如果猜对，{ $length } 个单字节槽位正好够用。
    .mark = 猜是 ASCII
step-ascii-words = 从偏移 { $start } 起，**八个一组地复制 { $count } 个 ASCII 字节**。
    .why = ASCII 字节的最高位是 0，一次判断就能同时检查八个字节的最高位。
step-ascii-word-fails = **偏移 { $start } 起的八个字节里，有的最高位是 1**，快速循环停下。
    .why = 这八个字节中有的不是 ASCII，改用逐字节的循环把它找出来。
step-ascii-byte = **{ $ch } 是 ASCII**，复制到槽位 { $index }。
    .why = 凑不满一个纯 ASCII 机器字的字节，只能逐个检查。
step-ascii-scan = 先找出**开头的 { $count } 个 ASCII 字节**，再一次性复制。
    .why = 这段输入的起点没有按机器字对齐，不能边检查边整字复制。
step-all-ascii = **猜对了**：{ $count } 个字节全是 ASCII，{ $block } 就此完成。
    .why = 每个字节都是边检查边复制的，一次分配就够了。
    .mark = 全是 ASCII
step-not-ascii = **猜错了**：偏移 { $index } 处的 { $byte } 不是 ASCII。
    .why = 它的最高位是 1。{ $index ->
        [0] 到目前为止还什么都没复制。
       *[other] 它前面的 { $index } 个 ASCII 字节都已复制好，会继续保留。
    }
step-scan = **扫描发现偏移 { $index } 处的 { $byte } 不是 ASCII。**
    .why = 它的最高位是 1。这个版本先看后分配；3.13 及以前的 CPython 则直接猜是 ASCII。
step-scan-ascii = **扫描发现 { $count } 个字节全是 ASCII。**
    .why = 最高位都是 0，所以一个字节就是一个字符。扫描时每次检查八个字节。
step-count = 先数一遍：{ $count } 个字节里**共有 { $length } 个字符**。
    .why = 形如 10xxxxxx 的字节只是字符的后续部分，只要是合法的 UTF-8，数一数其余的字节就得到长度。
    .mark = 计数
step-sized = **CPython 分配 { $length } 个 { $kind } 字节的槽位**：共 { $size } 字节，记作 { $block }。
    .why = 每个字符占一个槽位。宽度是根据第一个非 ASCII 字节猜的：以 { $byte } 开头的字符，{ $kind ->
        [1] 用一个字节就放得下。
        [2] 用两个字节就放得下。
       *[4] 只能用四个字节来放。
    }后面的字符可能还要更宽。
    .mark = 分配
step-uncounted = **CPython 不计数，先按 ASCII 分配**：{ $length } 个槽位，共 { $size } 字节，记作 { $block }。
    .why = { $cause ->
        [chunk] 后面可能还有下一段字节，计数会把被截断的字符也算进去。
        [handler] 调用时指定了错误处理器，而处理器可能改变长度。哪怕写的是 `'strict'`，也不再计数。
       *[byte] 第一个非 ASCII 字节不可能是字符的开头，数了也不可靠。
    }
    .mark = 猜是 ASCII
step-exact = **CPython 恰好分配 { $length } 个 { $kind } 字节的槽位**：共 { $size } 字节，记作 { $block }。
    .why = 长度和宽度都已确定，不用猜，也不需要写入器。
    .mark = 分配
step-filled = **一遍填满 { $block }**，共 { $length } 个字符。
    .why = 每个字符在输入中占 { $from } 字节，在字符串中占 { $kind } 字节，无需解码。
step-prefix = **开头的 ASCII 原样复制**，共 { $count } 字节。
    .why = 扫描时已经检查过它们，直接放进单字节槽位即可。

## The writer

step-writer-clear = **在 C 栈上建好一个写入器**，所有字段清零。
    .why = 它只是局部变量，不需要分配内存。
step-writer-update = **写入器记下 { $block } 的情况**：{ $length } 个槽位，每个 { $kind } 字节。
    .why = 它自己保存一份缓冲区的宽度、容量和字符上限，检查每个字符时就很快。
step-writer = **写入器接手 { $block }**，从槽位 { $index } 开始写。
    .why = 写入器用 `pos` 记住下一个空槽位；遇到放不下的字符，就换一块更大的缓冲区。
step-first-buffer = { $cause ->
        [character] **遇到第一个字符，写入器才分配内存**：{ $length } 个 { $kind } 字节的槽位，即 { $block }。
       *[estimate] **写入器分配 { $length } 个 { $kind } 字节的槽位**：共 { $size } 字节，即 { $block }。
    }
    .why = { $cause ->
        [character] 宽度由这个字符决定。字符数不会多于输入的字节数，所以每个字节先给一个槽位，共 { $size } 字节。
       *[estimate] 这是按预计的最长结果留的空间。先用窄槽位，遇到放不下的字符再加宽。
    }
    .mark = 分配
step-widen = { $kind ->
        [1] **{ $ch } 不是 ASCII**，写入器改为分配 Latin-1 字符串。
        [2] **{ $ch } 用一个字节放不下**，写入器改为分配 2 字节的槽位。
       *[4] **{ $ch } 用两个字节也放不下**，写入器改为分配 4 字节的槽位。
    }
    .why = { $kind ->
        [1] 槽位仍是一个字节，但非 ASCII 字符串的头部更长。
       *[other] 同一个字符串的槽位必须等宽，一个宽字符就会让所有槽位变宽。
    }{ $block } 有 { $length } 个槽位，占 { $size } 字节。
    .mark = 加宽
step-grow = **写入器把 { $block } 扩到 { $length } 个槽位**，共 { $size } 字节。
    .why = { $spare ->
        [0] 已写的和待写的内容一共需要 { $needed } 个槽位。
       *[other] 实际需要 { $needed } 个，再多分配 { $spare } 个，免得很快又要扩容。Linux 上多分配四分之一，Windows 上是一半。
    }
    .mark = 扩容
step-copy-chars = { $count ->
        [0] **没有内容需要复制**到 { $block }。
       *[other] **把 { $count } 个字符复制**到 { $block }。
    }
    .why = { $count ->
        [0] 还没写过任何字符，函数直接返回。
       *[other] 每个字符从 { $from } 字节的槽位搬到 { $kind } 字节的槽位，多出的字节补零。
    }
step-switch = { $count ->
        [0] **{ $old } 一次也没用上，就被释放了。**
       *[other] **已写的内容复制到 { $block }**，{ $old } 随即释放。
    }
    .why = { $count ->
        [0] 里面没有需要复制的内容。
       *[other] 这 { $count } 个字符现在住进了新的槽位。
    }写入器从此指向 { $block }。
step-store = **{ $ch } 写入槽位 { $index }。**
    .why = 槽位里存的就是字符的码点，低位字节在前。
step-store-str = **把 { $from } 复制进缓冲区**：{ $count } 个字符，写到槽位 { $index } 起的位置。
    .why = 写入器已经确认槽位够多，也够宽。
step-shrink = { $spare ->
        [0] **{ $block } 从 { $before } 字节增大到 { $size } 字节。**
       *[other] **{ $block } 从 { $before } 字节缩到 { $size } 字节。**
    }
    .why = { $spare ->
        [0] 解码器少留了一个槽位，最后一个字符占了结束符的位置。
       *[other] 它装了 { $length } 个字符，还空着 { $spare } 个槽位。
    }{ $placing ->
        [stays] 它仍然占了四分之三以上，所以分配器让它留在原处，照旧占着 { $given } 字节。
        [moves] 分配器把它复制到一个 { $given } 字节的新内存块里：凡是最多只用到四分之三的内存块，都会这样搬家。
       *[unknown] 超过 512 字节的内存块由 C 库处理，可能搬家，也可能不搬。
    }
    .mark = 收缩
step-full = **{ $block } 正好写满**，就此完成。
    .why = { $length } 个槽位全部用上，不需要收缩。
    .mark = 完成
step-abandon = **释放没写完的字符串 { $block }。**
    .why = 操作失败，不会留下半个结果。

## Decoding UTF-8

step-char = **{ $bytes } 是 { $ch }**，写入槽位 { $index }。
    .why = 去掉每个字节的标记位，其余的位连起来就是码点。槽位里低位字节在前。
step-word = 从槽位 { $index } 起，**一次写入八个 ASCII 字节**。
    .why = 位置正好按机器字对齐，一次判断就知道八个最高位都是 0。
step-chars = 照此**再解码 { $count } 个字符**。
    .why = 很长的重复过程合并成了一步。
step-run = **接下来 { $count } 个字符都放得下**，从槽位 { $index } 起依次写入。
    .why = 只要字符不超过当前宽度，内层循环就直接写入，不用再分配。
    .mark = 解码
step-too-wide = **{ $bytes } 是 { $ch }**，现在的槽位放不下它。
    .why = 内层循环只处理一种宽度，于是把这个字符交还给调用者。

## Encoding UTF-8

step-bytes-writer = **字节写入器先使用自带的 { $room } 字节缓冲区。**
    .why = 较短的输出直接在这里拼好，只有最终的对象才需要分配。
step-reserve = **编码器预留 { $count } 字节**，用来放 { $length } 个字符。
    .why = 这种宽度的字符，UTF-8 最多要 { $each } 字节。写入器自带的 { $room } 字节缓冲区放得下，所以暂时不用分配。
    .mark = 编码
step-encode-char = 槽位 { $index } 的 **{ $ch } 编码为 { $bytes }**。
    .why = { $count ->
        [1] ASCII 字符编码后还是它自己。
       *[other] 码点的各个位被分到 { $count } 个字节里，前面加上表示字节数的标记位。
    }
step-encode-chars = 照此**再编码 { $length } 个字符**，得到 { $count } 字节。
    .why = 很长的重复过程合并成了一步。
step-encoded = **整个字符串编码完毕**：{ $length } 个字符变成 { $count } 字节。
    .why = 在 UTF-8 中，U+007F 以内占一字节，U+07FF 以内两字节，U+FFFF 以内三字节，再往后四字节。
step-unencodable = { $fault ->
        [surrogate] **下标 { $index } 处的 { $ch } 是代理码点**，无法编码。
       *[other] **下标 { $index } 处的 { $ch } 在这种编码里没有对应的字节。**
    }
    .why = { $fault ->
        [surrogate] 代理码点只是 UTF-16 代理对的一半，本身不是字符。
        [ascii] ASCII 只到 U+007F 为止。
        [latin-1] Latin-1 只到 U+00FF 为止。
       *[absent] 与 UTF-8 不同，这种编码只覆盖 Unicode 的一部分。
    }接下来怎么办，由错误处理器决定。
    .mark = 无法编码
step-bytes = **把这 { $count } 个字节复制到一个新对象** { $block }。
    .why = 字节数已经确定，可以恰好分配：连同头部和结束符共 { $size } 字节。
    .mark = 字节串
step-trim = **{ $block } 从 { $before } 字节缩到 { $size } 字节。**
    .why = 预留得比实际需要的多。{ $placing ->
        [stays] 它仍然占了四分之三以上，所以分配器让它留在原处，照旧占着 { $given } 字节。
        [moves] 分配器把它复制到一个 { $given } 字节的新内存块里：凡是最多只用到四分之三的内存块，都会这样搬家。
       *[unknown] 超过 512 字节的内存块由 C 库处理，可能搬家，也可能不搬。
    }
    .mark = 收缩
