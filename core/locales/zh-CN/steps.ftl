## Calls and memory

step-call = `{ $caller }` 调用 **`{ $function }`**。
step-malloc = 分配器交出 **{ $size } 字节**，记作内存块 { $block }。
    .why = 新分配的内存里是残留数据。没写过的字节在图中都画成斜线。
step-str-header = **填好 { $block } 的头部**：length 为 { $length }，kind 为 { $kind }。
    .why = kind 就是每个槽位的字节数。数据末尾多放一个全零的槽位，C 代码也就能直接读它。
step-bytes-header = **填好 { $block } 的头部**：数据共 { $length } 字节。
    .why = 数据末尾多放一个零字节，C 代码也就能直接读它。
step-realloc = `realloc` 把 { $block } **从 { $before } 字节调整为 { $size } 字节**。
    .why = 内容保持不变。头部记下新的长度，结束符移到新的末尾。
step-free = **释放 { $block }**，归还 { $size } 字节。
    .why = 它的引用计数降到了零，已经没有谁在用它。
step-copy = 已写出的 { $count } 字节**搬到 { $block }**。
    .why = 写入器自带的小缓冲区不够用了。
step-empty = **结果为空**，直接使用共享对象 { $block }。
    .why = 解释器只保留一个空 `str` 和一个空 `bytes`，谁要都给它。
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
       *[bytes] **字面量成了 `bytes` 对象 { $block }**：{ $length } 字节数据，整块占 { $size } 字节。
    }
    .why = 它由编译器{ $class ->
        [str] 从源代码解码而来（过程见“每一步”）
       *[bytes] 创建
    }，并作为常量保存。运行这一行时只是把它取出来。
step-rewrite = **字面量里有反斜杠**，编译器先分配 { $block } 作为临时空间，共 { $count } 个槽位。
    .why = 转义序列由专门的解码器处理，而它只认 ASCII。把原文改写成 ASCII，六倍的空间一定够用。
step-rewritten = 原文**改写成 { $count } 个 ASCII 字节**，放在 { $block } 中。
    .why = ASCII 之外的字符都先写成 `\U` 转义，随后再解码回来。
step-plain = **照抄普通 ASCII**：从槽位 { $index } 起，共 { $count } 字节。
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
step-unfolded = **编译器把它留到运行时再算。**
    .why = 为了不让代码太大，它只折叠不超过 { $limit } 个字符的重复。所以这个结果不是常量，不会被共用，也不会被驻留。
step-hash = 编译器**计算常量 { $block } 的哈希值**。
    .why = 它用字典登记常量，相等的只留一份。算出的哈希值会保存在头部。
step-intern = { $cause ->
        [name] **{ $block } 被驻留**，因为它看起来像一个名字。
       *[other] **{ $block } 被驻留。**
    }
    .why = { $cause ->
        [name] 只含 ASCII 字母、数字和下划线的常量会被放进一张表，相等的就可以共用同一个对象。
       *[other] 驻留表里还没有相等的字符串，于是把它放进去。以后再驻留相等的字符串，得到的就是这个对象。
    }
step-not-interned = **{ $block } 不会被驻留**，因为其中有 { $ch }。
    .why = 只有看起来像名字的常量才会驻留。别处相等的常量，只有和它一起编译，才会是同一个对象。
step-reuse = { $cause ->
        [constant] **同一段代码里已经有相等的常量**，于是用 { $block } 代替 { $made }。
       *[other] **驻留表里已经有相等的字符串**，于是用 { $block } 代替 { $made }。
    }
    .why = { $cause ->
        [constant] 脚本是整个一起编译的，而在交互式解释器里，每一行单独编译。
       *[other] 字符串不会改变，共用是安全的。同样的文本，表里最多只有一个字符串。
    }
    .mark = 共用

## Running

step-bind = **名字 `{ $name }` 现在指向 { $block }。**
    .why = 赋值不复制任何内容。名字只是持有一个引用，让对象继续存活。
step-bind-other = **名字 `{ $name }` 现在指向**一个 `{ $class }` 类型的值。
    .why = 图中只画 `str` 和 `bytes` 对象。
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
       *[bytes] **结果是 `bytes` 对象 { $block }**：{ $length } 字节数据，整块占 { $size } 字节。
    }
    .why = 从此以后，它的内容不会再变。
step-discard = { $class ->
        [NoneType] **结果是 `None`**，不显示任何内容。
       *[other] **`{ $class }` 类型的结果被丢弃。**
    }
    .why = 交互提示符会回显 `None` 以外的所有值，脚本则什么都不回显。
step-untraced = **`{ $what }` 得到 { $block }**，占 { $size } 字节。
    .why = 值和内存布局都是准确的，但这里不展示该操作的内部过程。
step-computed = **`{ $what }` 得到 `{ $value }`。**
    .why = 图中只画 `str` 和 `bytes` 对象，也不展示该操作的内部过程。
step-sizeof = { $kind ->
        [0] **{ $block } 的大小是 { $total } 字节**：头部 { $header }
       *[other] **{ $block } 的大小是 { $total } 字节**：{ $header } + { $length } × { $kind } + { $kind }
    }{ $extra ->
        [0] {""}
       *[other] {" "}+ { $extra }
    }。
    .why = 也就是头部、每个字符或字节的槽位，再加结束符。{ $extra ->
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
step-to-terminal = **文本必须先按终端的编码转成字节**，终端用的编解码器是 `{ $encoding }`。
    .why = 这个编解码器是 Python 启动时按终端的编码查到的。`print` 以严格模式使用它，所以可能失败。
step-retry-echo = **`{ $encoding }` 表示不了这个 repr**，于是交互式解释器改用 `backslashreplace` 重试。
    .why = 回显不会因为缺字而失败，它会改成显示转义序列。`print` 就没有这第二次机会。
step-raise = Python 抛出 **`{ $class }`**。
    .why = { $message }
    .mark = 出错
step-warn = CPython 给出 **`{ $class }`**，然后继续。
    .why = { $message }
step-done = { $ending ->
        [prompt] **语句执行完毕**
        [script] **脚本执行完毕**
       *[error] **执行因错误而结束**
    }，共追踪到 { $allocations } 次分配。
    .why = { $blocks ->
        [0] 这些内存已经全部归还。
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
step-widen-ahead = **替换内容需要 { $kind } 字节的槽位**，写入器分配一个更宽的字符串。
    .why = 同一个字符串的槽位必须等宽。{ $block } 有 { $length } 个槽位，占 { $size } 字节。
    .mark = 加宽
step-grow = **写入器把 { $block } 扩到 { $length } 个槽位**，共 { $size } 字节。
    .why = { $spare ->
        [0] 已写的和待写的内容一共需要 { $needed } 个槽位。
       *[other] 实际需要 { $needed } 个，再多分配四分之一，即 { $spare } 个，免得很快又要扩容。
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
step-store-str = **复制替换内容**：把 { $from } 的 { $count } 个字符写到槽位 { $index } 起的位置。
    .why = 解码从被替换的字节之后继续。
step-shrink = **{ $block } 从 { $before } 字节缩到 { $size } 字节。**
    .why = 它装了 { $length } 个字符，还空着 { $spare } 个槽位。字符串做好后不会再变，所以用 `realloc` 把空位还回去。
    .mark = 收缩
step-full = **{ $block } 正好写满**，就此完成。
    .why = { $length } 个槽位全部用上，不需要收缩。
    .mark = 完成
step-abandon = **释放没写完的字符串 { $block }。**
    .why = 解码失败，不会留下半个结果。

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
step-held-back = **{ $bytes } 暂不读取**：这个字符只到了开头，结尾还没来。
    .why = 调用者说过后面可能还有数据，所以这不算错误。它会得知已用掉 { $index } 个字节。
    .mark = 截断

## Bad input

step-invalid = { $fault ->
        [start] 偏移 { $index } 处的 **{ $bytes } 不能作为字符的开头**。
        [continuation] 偏移 { $index } 处的 **{ $bytes } 是多字节字符的开头，下一个字节却接不上**。
        [forbidden] 偏移 { $index } 处的 **{ $bytes } 和下一个字节会拼出被禁止的内容**。
        [cut] **字符还没完，输入就结束了**，停在偏移 { $index } 处的 { $bytes } 之后。
        [ascii] 偏移 { $index } 处的 **{ $bytes } 在 ASCII 中没有含义**。
        [undefined] 偏移 { $index } 处的 **{ $bytes } 在这个代码页中没有含义**。
        [multibyte] 偏移 { $index } 处的 **{ $bytes } 连同后面的字节，在这种编码里不是任何字符**。
        [surrogate] 偏移 { $index } 处的 **{ $bytes } 是一个落单的代理码点**。
        [range] 偏移 { $index } 处的 **{ $bytes } 超出了码点的范围**。
       *[escape] **偏移 { $index } 处的转义序列不合法。**
    }
    .why = { $fault ->
        [start] 字符的首字节只能是 00 到 7F，或 C2 到 F4。
        [continuation] 首字节之后的每个字节都必须是 10xxxxxx 的形式。
        [forbidden] UTF-8 不允许代理码点、超过 U+10FFFF 的码点，也不允许比必要长度更长的写法。
        [cut] 它需要的字节比剩下的多。
        [ascii] ASCII 只到 7F 为止。
        [undefined] 码表里这个位置从未分配过字符。
        [multibyte] 只有首字节被算作错误，这样跟在后面的 ASCII 字节还能保住。
        [surrogate] 只有 UTF-16 允许代理码点，而且必须成对：先是 D800 到 DBFF，再是 DC00 到 DFFF。
        [range] Unicode 到 U+10FFFF 为止。也许是字节序弄反了。
       *[escape] `\x`、`\u`、`\U` 后面必须恰好是 2、4、8 位十六进制数字，且不超过 10FFFF；`\N` 后面要跟名字。
    }接下来怎么办，由错误处理器决定。
    .mark = 坏字节
step-ignore = **`ignore` 跳过 { $bytes }。**
    .why = 什么也不写，从结果里完全看不出丢过数据。
step-replace = **`replace` 用替换字符 U+FFFD 代替 { $bytes }。**
    .why = 从结果里能看出丢了东西，但看不出丢的是什么。
step-smuggle = **`surrogateescape` 把 { $bytes } 存成孤立的代理码点**，第一个是 { $ch }。
    .why = 每个字节变成 U+DC00 加上它的值。用同一个处理器编码，就能还原出这些字节。
step-handler = 按名字**查找处理器 `{ $name }`**。
    .why = 编解码器没有为它准备捷径。为了当字典的键，这个名字刚才被做成了一个临时 `str`。
step-exception = **创建一个异常对象**，用来告诉处理器哪里出了错。
    .why = 它持有编码名 { $encoding }、完整的输入 { $object } 和原因 { $reason }。即使最后不抛出，也照样要创建。
    .mark = 异常
step-exception-reused = **沿用同一个异常对象**，换上新的原因 { $reason }。
    .why = 只更新位置和原因，不用再复制一遍输入。
step-give-up = **`{ $name }` 抛出异常。**
    .why = { $name ->
        [strict] strict 是默认的处理方式：它从不猜测坏数据的本意。
        [surrogatepass] 它只放行代理码点，而且只在 UTF-8、UTF-16 和 UTF-32 中有效。
       *[surrogateescape] 它只在字节 80 到 FF 与 U+DC80 到 U+DCFF 之间互换。
    }
step-replacement = { $name ->
        [ignore] **`ignore` 给出空字符串** { $block }。
       *[other] **`{ $name }` 给出 `{ $text }`**，即 { $block }。
    }
    .why = { $name ->
        [ignore] 结果里看不出有数据丢失。
        [replace] 结果里能看出有东西丢了，却看不出丢的是什么。
        [surrogatepass] 它放行了严格模式所禁止的代理码点。
        [surrogateescape] 坏字节与“U+DC00 加上它的值”这个孤立代理码点一一对应，所以什么也不会丢。
        [xmlcharrefreplace] 它把每个字符写成 HTML 和 XML 能识别的十进制字符引用。
       *[backslashreplace] 它把出错的内容写成反斜杠转义，全是 ASCII。
    }
step-overallocate = **替换内容所需的空间超过了预留的**，于是开启超额分配。
    .why = 它有 { $length } 个字符，剩下的输入也还需要槽位：`min_length` 增加到 { $needed }。

## The C API

step-strlen = **`strlen` 找到零字节**，它前面有 { $count } 个字节。
    .why = C 字符串不记录长度，遇到第一个零就算结束，哪怕后面还有内容。
step-wide-chars = **参数以 { $count } 个 `wchar_t` 组成的数组传入。**
    .why = 在 Linux 上每个占四字节，存一个码点。这个数组由 `ctypes` 创建，不在追踪范围内。
step-c-result = **C 字符串被复制到 `bytes` 对象 { $block } 中。**
    .why = C 只返回一个指针。`ctypes` 把它指向的内容复制到第一个零字节为止，Python 才有值可用。
step-max-char = **最大的字符是 { $ch }**，{ $kind } 字节的槽位就够了。
    .why = 输入本来就是码点，扫一眼就能确定宽度。
step-legacy = **旧式字符串要占两块内存**：头部 { $block }，以及能放 { $length } 个宽字符的 { $buffer }。
    .why = 没有数据可复制，CPython 只是预留空间，等 C 代码来填。Python 3.12 移除了这种布局。
    .mark = 预留
step-cache = **UTF-8 结果被缓存下来**，单独放在 { $block } 中，占 { $size } 字节。
    .why = 交给 C 的指针必须一直有效，所以 { $owner } 会终身带着它。`sys.getsizeof` 从此也把它算在内。
    .mark = 缓存
step-cached = { $cause ->
        [slots] **{ $owner } 的槽位里已经就是所要的字节**，不需要编码。
        [ascii] **{ $owner } 是 ASCII**，不需要编码。
       *[cache] **{ $owner } 已经缓存了 UTF-8**，不需要编码。
    }
    .why = { $cause ->
        [slots] 在这种编码里，字符的字节就是它的码点，而头部表明每个字符都在范围之内。
        [ascii] ASCII 文本在内存里的样子，本身就是合法的 UTF-8。
        [shared] 共享的单字符字符串生来就带着自己的 UTF-8。
       *[cache] 这是之前某次 C 调用留下的。
    }

## Encoding UTF-8

step-bytes-writer = **字节写入器先使用自带的 { $room } 字节缓冲区。**
    .why = 较短的输出直接在这里拼好，只有最终的对象才需要分配。
step-reserve = **编码器预留 { $count } 字节**，用来放 { $length } 个字符。
    .why = 这种宽度的字符，UTF-8 最多要 { $each } 字节。写入器自带的 { $room } 字节缓冲区放得下，所以暂时不用分配。
    .mark = 编码
step-reserve-heap = **编码器分配 { $block }，可容纳 { $count } 字节**，用来放 { $length } 个字符。
    .why = 这种宽度的字符，UTF-8 最多要 { $each } 字节，写入器自带的 { $room } 字节缓冲区放不下。
    .mark = 编码
step-bytes-grow = **输出需要 { $needed } 字节**，现在写到占 { $size } 字节的 { $block } 中。
    .why = 替换内容比预留的空间长。如果后面可能还有内容，写入器会多留四分之一。
    .mark = 扩容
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
step-substitute = { $count ->
        [0] **`{ $name }` 什么也不写**，直接跳过。
       *[other] **`{ $name }` 把它替换成 { $bytes }。**
    }
    .why = { $name ->
        [ignore] 输出里看不出有字符丢失。
        [replace] 每个字符都变成一个问号，原来是什么就找不回来了。
        [backslashreplace] 这些字节拼成 `{ $text }`，读者能由此知道原来的字符。
        [xmlcharrefreplace] 这些字节拼成 `{ $text }`，其中是十进制的码点，浏览器会把它显示成原来的字符。
        [surrogatepass] 代理码点被当作普通字符来编码。
       *[surrogateescape] 每个代理码点还原成当初的那个字节。
    }
step-bytes = **把这 { $count } 个字节复制到新的 `bytes` 对象** { $block }。
    .why = 字节数已经确定，可以恰好分配：连同头部和结束符共 { $size } 字节。
    .mark = bytes
step-trim = **{ $block } 从 { $before } 字节缩到 { $size } 字节。**
    .why = 编码器预留得比实际需要的多，没用上的部分由 `realloc` 归还。
    .mark = 收缩

## Finding a codec

step-registry = **解释器创建一个空的编解码器注册表**：一个搜索函数列表，加一个缓存。
    .why = 编解码器负责文本与字节之间的互相转换。注册表按名字查找编解码器，但它自己并不认识任何名字。
    .mark = 注册表
step-encodings = **它导入 `encodings` 包**，其中有一张包含 { $count } 个别名的表。
    .why = 这是标准库里普通的 Python 代码，每个编解码器一个模块。这些模块此时都还没有加载。
step-register = **`encodings` 注册它的搜索函数。**
    .why = 从此，凡是缓存里没有的名字都交给它。第一个是 `utf-8`，启动时处理文件名要用到。
    .mark = 注册
step-no-shortcut = **`{ $name }` 不在快捷名单上**，只能到注册表里找它的编解码器。
    .why = 编解码器就是负责编码和解码的那段代码。最常用的五种可以直接调用，其余的都要按名字查找。
step-letter = { $verdict ->
        [kept] 名字的第 { $index } 个字符 **`{ $before }` 保持不变**。
        [changed] 名字的第 { $index } 个字符 **`{ $before }` 变成 `{ $after }`**。
       *[dropped] 名字的第 { $index } 个字符 **`{ $before }` 被丢弃**。
    }
    .why = { $verdict ->
        [kept] 它已经是规范的写法了。
        [changed] 同一个名字有各种写法，必须统一成一种。
       *[dropped] 标点只有夹在字母或数字之间才算数，而且连续多个只算一个。
    }
step-tidied = { $verdict ->
        [same] **`{ $before }` 已经是规范写法。**
       *[changed] **`{ $before }` 规范化为 `{ $after }`。**
    }
    .why = { $rule ->
        [collapse] 为了得到缓存的键，C 代码把字母转成小写，并把每一段连续的标点换成一个下划线。
        [lower] 为了得到缓存的键，C 代码把字母转成小写，并把空格换成连字符。
       *[package] `encodings` 需要一个能当模块名的名字，所以把每一段连续的标点换成一个下划线。
    }
step-cache-hit = **缓存里有 `{ $key }`**，查找到此为止，得到编解码器 `{ $name }`。
    .why = 这是之前的查找（程序里的，或启动时的）留下的。这一次不用搜索，不用查别名，也不用导入。
    .mark = 命中缓存
step-cache-miss = **解释器的缓存里没有 `{ $key }`。**
    .why = 缓存里只有以前找到过的名字，所以这个名字得去搜索。
    .mark = 查找
step-search-path = **名字被依次交给每个搜索函数。**
    .why = 搜索函数只有一个，是 `encodings` 包在启动时注册的。从这里开始，干活的是 Python 代码。
step-search-cache = { $verdict ->
        [new] **搜索函数也没见过 `{ $key }`。**
       *[failed] **搜索函数记得 `{ $key }` 找不到**，立刻放弃。
    }
    .why = 它有自己的缓存。和解释器的缓存不同，这个缓存连失败也记下来。
step-alias = { $verdict ->
        [found] **`{ $name }` 是 `{ $module }` 的别名。**
       *[absent] **`{ $name }` 不是别名**，于是直接把它当作模块名来试。
    }
    .why = 一张有 { $count } 个条目的别名表，把编解码器的各种别名对应到它的模块名。
step-import-codec = { $verdict ->
        [loaded] **导入模块 `encodings.{ $module }`。**
        [present] **模块 `encodings.{ $module }` 已经加载过了。**
       *[absent] **无法从 `encodings.{ $module }` 导入编解码器。**
    }
    .why = { $verdict ->
        [loaded] 每个编解码器都有自己的文件，第一次用到时才加载。导入过程中的内存分配没有画出来。
        [present] 之前已经有人用别的名字或写法要过它。
       *[absent] 只有包里存在对应的模块，而且能在这个系统上使用，才算有这个编解码器。`mbcs` 和 `oem` 只能在 Windows 上用。
    }
    .mark = 导入
step-capsule = **`{ $home }.getcodec` 找到 `{ $name }`**，把指向它的指针装进一个胶囊（capsule）。
    .why = 真正的编解码器是扩展模块里的一个 C 结构体。胶囊让 C 指针能以 Python 对象的形式传递。
step-multibyte = **模块取出用 C 实现的 `{ $name }` 编解码器**，包装成 `MultibyteCodec`。
    .why = `getcodec` 把指向它的指针装在一种叫 capsule 的包装里交出来。新对象给它配上 `encode` 和 `decode` 方法。
step-codec-info = **模块返回一个名为 `{ $name }` 的 `CodecInfo`。**
    .why = 这就是 Python 眼中的编解码器：一个名字，加上编码和解码函数。搜索函数把它存进自己的缓存。
step-remember = **解释器把编解码器缓存在 `{ $key }` 名下。**
    .why = 缓存在整个程序运行期间都有效，下次再查这个名字，到这里就结束了。
step-unknown = **没有叫 `{ $name }` 的编解码器。**
    .why = 上面的每个地方都试过了。{ $count ->
        [0] 也没有和它相近的名字。
       *[other] Python 不会给出建议，不过相近的名字有：`{ $near }`。
    }
    .mark = 未知
step-text-check = { $verdict ->
        [text] **`{ $name }` 是文本编码**，可以用在这里。
       *[binary] **`{ $name }` 不是文本编码。**
    }
    .why = `str.encode` 和 `bytes.decode` 只在文本和字节之间转换。`hex`、`rot13` 这类编解码器要通过 `codecs.encode` 使用。
step-note = **给异常附上一条备注**：`{ $text }`。
    .why = 从 3.12 起，经注册表调用的编解码器出错时，错误信息下面会注明它的名字。这条备注就是字符串 { $block }。

## Running a codec

step-output-buffer = **编码器分配 { $block }**，可容纳 { $count } 字节。
    .why = { $guess ->
        [one-each] 这里每个字符占一个字节，除非错误处理器写得更多。
        [two-each] 它估计每个字符两个字节，再多留 16 个。
        [exact] 大小可以事先算出：每个字符和 BOM 各占一个码元；在 UTF-16 里，超过 U+FFFF 的字符占两个。
       *[longest] 就算每个字符都用上这种宽度下最长的转义，也够用了。
    }
    .mark = 编码
step-small-buffer = **编码器预留 { $count } 字节**，用的是一小块暂存缓冲区，不需要分配。
    .why = { $guess ->
        [one-each] 这里每个字符占一个字节，除非错误处理器写得更多。
        [two-each] 它估计每个字符两个字节，再多留 16 个。
        [exact] 大小可以事先算出：每个字符和 BOM 各占一个码元；在 UTF-16 里，超过 U+FFFF 的字符占两个。
       *[longest] 就算每个字符都用上这种宽度下最长的转义，也够用了。
    }
    .mark = 编码
step-output-grow = **{ $block } 扩大到可容纳 { $count } 字节。**
    .why = 起初估计得太小，于是用 `realloc` 扩容。
    .mark = 扩容
step-bom = { $verdict ->
        [written] **先写入 BOM**，也就是字符 U+FEFF。
        [little-endian] **BOM 是 FF FE，说明低位字节在前。**
        [big-endian] **BOM 是 FE FF，说明高位字节在前。**
        [missing] **没有 BOM**，于是按本机的字节序处理：低位字节在前。
        [required] **但增量解码器一定要见到 BOM。**
        [signature] **EF BB BF 是 BOM，直接跳过。**
       *[unsigned] **没有需要跳过的 BOM。**
    }
    .why = { $verdict ->
        [signature] UTF-8 没有字节序问题，BOM 在这里只是个标记。普通的 `utf-8` 会把它保留为 U+FEFF。
        [unsigned] 有没有 BOM，`utf-8-sig` 都能读。
       *[other] BOM（字节序标记）告诉读取方每个码元是哪一端在前。它不属于文本内容。
    }
    .mark = BOM
step-signed = **在 { $old } 前面加上 EF BB BF**，得到 { $block }。
    .why = 这是 U+FEFF 的 UTF-8 形式。有些 Windows 程序靠这个标记来识别编码。
    .mark = BOM
step-special = { $verdict ->
        [found] **这个字符是特例之一。**
       *[absent] **这个字符不属于这 { $count } 个特例**，接着查表。
    }
    .why = 这个编解码器和同一家族的编码共用码表。两者不一致的少数字符，要在代码里逐个判断。
step-map-row = { $verdict ->
        [encoding] **码点的高位字节 { $high } 选中码表的一行**，这一行的格子从 { $bottom } 排到 { $top }。
        [decoding] **第一个字节 { $high } 选中 `{ $table }` 的一行**，这一行的格子从 { $bottom } 排到 { $top }。
        [outside] **`{ $table }` 中 { $high } 这一行只从 { $bottom } 排到 { $top }**，{ $low } 不在其中。
       *[empty] **`{ $table }` 中 { $high } 这一行是空的。**
    }
    .why = { $verdict ->
        [encoding] 为了省空间，每一行只存下界到上界之间的格子。低位字节 { $low } 正好在这个范围里。这些数都是十六进制。
        [decoding] 为了省空间，每一行只存下界到上界之间的格子。第二个字节 { $low } 正好在这个范围里。这些数都是十六进制。
       *[other] 一个字节选行，另一个选格，所以这张表里没有答案。如果编解码器还有别的表，就接着查那一张。
    }
step-map-cell = { $verdict ->
        [empty] **{ $low } 对应的格子是空的。**
        [code] **低位字节 { $low } 选中一格**，里面是编码值 { $value }。
       *[character] **第二个字节 { $low } 选中一格**，里面是 U+{ $value }。
    }
    .why = 它在行内的位置是 { $low } − { $bottom } = { $index }（十六进制）。字符和编码值之间没有公式可算，只能一个个列在表里。
step-page = { $verdict ->
        [decoding] **在 `{ $name }` 里，{ $byte } 表示 { $ch }。**
        [encoding] **在 `{ $name }` 里，{ $ch } 位于 { $byte }。**
        [undefined] **在 `{ $name }` 里，{ $byte } 这一项是空的。**
       *[absent] **`{ $name }` 里找不到 { $ch }。**
    }
    .why = { $verdict ->
        [decoding] 代码页是一张 256 个字符的表。它把每个字节单独解读，不管这个字节原本是谁的一部分。
       *[other] 代码页是一张最多 256 个字符的表，一个字节对应一个。Python 的报错信息里把它叫作 `charmap`。
    }
step-rule = { $rule ->
        [pair] **{ $from } 被拆成代理对 { $to }。**
        [unpair] **代理对 { $from } 合成 { $to }。**
        [little-endian] **低位字节在前，{ $from } 就是 { $to }。**
        [big-endian] **高位字节在前，{ $from } 就是 { $to }。**
        [escape] **{ $from } 写成 `{ $to }`。**
        [astral] **{ $from } 超出了码表的范围。**
        [set-top-bits] **编码值的最高位是 0**，于是把两个字节的最高位都置 1：{ $to }。
        [extension] **编码值的最高位是 1**，所以原样写出：{ $to }。
        [not-standard] **编码值的最高位是 1**，这个编解码器不能用它。
        [flip-top-bits] **把最高位翻转，{ $from } 就成了 { $to }。**
        [excluded] **{ $from } 不许查共用的码表。**
        [four-bytes] **按序号换算，{ $from } 对应 { $to }。**
        [shift] **HZ 在这里切换模式**：{ $from } 得到 { $to }。
        [kana] **按半角片假名换算，{ $from } 对应 { $to }。**
        [fold] **经 Shift JIS 换算，{ $from } 变成 { $to }。**
        [private] **按用户自定义字符换算，{ $from } 对应 { $to }。**
        [third-set] **编码值的最高位是 1**，要用三个字节：{ $to }。
       *[letters] **按字母拼写，{ $from } 对应 { $to }。**
    }
    .why = { $rule ->
        [pair] 16 位放不下它。减去 0x10000 后还剩 20 位：高 10 位加到 D800 上，低 10 位加到 DC00 上。
        [unpair] 两半各带 10 位。把它们拼起来，再加上 0x10000。
        [little-endian] 这种顺序叫小端序，x86 和大多数 ARM 机器用的就是它。
        [big-endian] 这种顺序叫大端序，字节的先后和数字的写法一致。
        [escape] 这个编解码器按 Python 字面量的写法来写字符，所以永远不会失败。
        [astral] 这个编解码器的码表只到 U+FFFF 为止。
        [set-top-bits] 0 表示它来自基本字符集：中文是 GB2312，日文是 JIS X 0208，韩文是 KS X 1001。把最高位置 1，这些字节就不会和 ASCII 混淆。
        [extension] 1 表示基本字符集里没有它，是扩展部分新增的。它的第二个字节可能看起来像 ASCII。
        [not-standard] 码表是和一个更大的字符集共用的。1 表示只有那个更大的字符集才有这个字符。
        [flip-top-bits] 基本字符集的行和格都从 21 编到 7E，查它的表要用这种编号。
        [excluded] 它在 GB2312 里是 A1 A4，但 GBK 把这个编码给了 U+00B7。
        [four-bytes] GB18030 给码表之外的所有字符按顺序编号，再把序号写成四位，各位依次是 126、10、126、10 进制。
        [shift] HZ 只使用 ASCII 字节。7E 7B 表示 GB2312 编码从这里开始，7E 7D 表示结束。
        [kana] 它们沿用旧标准里的单字节编码，正好比码点小 FEC0。
        [fold] JIS 码表的每两行共用一个首字节，这样才给 ASCII 和单字节片假名留出了位置。
        [private] Windows 把首字节 F0 到 F9 按顺序对应到 Unicode 的私用区。
        [third-set] 1 表示这是 JIS X 0212 里的生僻字，EUC-JP 用 8F 来引出它们。
       *[letters] EUC-KR 缺少大部分谚文音节，只能用一个填充符加三个字母来拼。
    }
step-mapped = **{ $bytes } 是 { $ch }**，存入槽位 { $index }。
    .why = 槽位里只存码点。字符串不会记得自己来自哪种编码。
step-decoded = **{ $count } 个字节解出了 { $length } 个字符**：{ $text }
    .why = 这些是不是原本想表达的字符，编解码器无从知道。别的编码写出的字节常常也能顺利解出来，只不过成了乱码。
    .mark = 解码
step-emit = 槽位 { $index } 的 **{ $ch } 写成 { $bytes }**。
    .why = 字节上没有标签。读它们的人必须另外得知用的是哪种编码。
step-emitted = **{ $length } 个字符编码完毕**，共 { $count } 字节。
    .why = 循环每次处理一个字符。在“每一步”模式下可以看到前 32 个字符各自的计算过程。
step-unshift = **7E 7D 结束这一段 GB2312 编码。**
    .why = HZ 文本必须在 ASCII 模式下结束。
step-new-decoder = **创建一个 `{ $name }` 的增量解码器。**
    .why = 它可以一块一块地接收字节，就像从套接字或文件里读到的那样，遇到不完整的字符会等后续部分。
step-chunk = { $kept ->
        [0] **来了一块数据，共 { $count } 字节。**
       *[other] **来了一块数据，共 { $count } 字节**，前面接上 { $bytes }。
    }
    .why = { $kept ->
        [0] 之前的调用没有留下任何字节。
       *[other] 这是上一次调用暂时用不上的部分。
    }
    .mark = 数据块
step-pending = { $kept ->
        [0] **没有字节需要留到下次。**
       *[other] **{ $bytes } 留到下一次调用。**
    }
    .why = { $kept ->
        [0] 这一块正好在两个字符之间结束。
       *[other] 这一块在字符中间断开了。换成普通的 `decode`，这里就会报错。
    }

## Stripping

step-method = **类型的方法表把 `{ $name }` 对应到 C 函数 `{ $function }`。**
    .why = 内置方法就是 C 数组里的一个条目。三个 strip 方法走的是同一段代码，区别只是处理哪一端。
step-mask-bit = **{ $ch } 点亮掩码的第 { $bit } 位。**
    .why = 它的码点是 { $code }，除以 64 余 { $bit }。
step-mask = **参数被当作一个字符集合**，它点亮了掩码 64 位中的 { $count } 位。
    .why = 字符的先后顺序无关紧要。每个字符点亮“码点除以 64 的余数”那一位，这样其他大多数字符一眼就能排除。
    .mark = 掩码
step-probe = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }{ $verdict ->
        [clear] **{ $ch } 落在第 { $bit } 位，这一位没亮**：这一端到此为止。
       *[set] **下标 { $index } 处的 { $ch } 落在第 { $bit } 位，这一位是亮的。**
    }
    .why = { $verdict ->
        [clear] 如果它在参数里，这一位早就被它点亮了。所以它肯定不在，用不着搜索。
       *[set] 这只说明“可能在”：许多字符共用同一位。还得到参数里搜索一遍。
    }
step-find-char = { $verdict ->
        [found] **搜索找到了 { $ch }**，在参数的下标 { $index } 处。
       *[absent] **在参数里没有搜到 { $ch }。**
    }
    .why = { $method ->
        [too-wide] 参数的槽位根本放不下它，所以不可能在里面。
        [loop] 要看的字符不超过 { $cut_off } 个，普通的循环最快。
        [memchr] 字符超过 { $cut_off } 个，调用 C 库的快速查找 `memchr` 更划算。
        [zero] 它的低位字节是 0，而宽槽位里到处是 0，`memchr` 帮不上忙，只好用普通循环。
       *[low-byte] 字符超过 { $cut_off } 个，先用 `memchr` 找它的低位字节，找到后再核对整个字符。
    }
step-stripped = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }**下标 { $index } 处的 { $ch } 在参数里**，去掉。
    .why = 第 { $bit } 位是亮的，搜索参数也证实了。只要在参数里出现过就算，不管在什么位置。
step-false-positive = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }**{ $ch } 是一次误报**：它留下，这一端到此为止。
    .why = 第 { $bit } 位是亮的，但点亮它的是 { $other }。搜索会查明真相，所以误报只是多花点时间。
    .mark = 误报
step-blank = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }{ $verdict ->
        [goes] **下标 { $index } 处的 { $ch } 是空白**，去掉。
       *[stays] **{ $ch } 不是空白**：它留下，这一端到此为止。
    }
    .why = { $table ->
        [ascii] 字符串是 ASCII，查一张 128 项的表就行，其中 10 项是空白。
        [unicode] 算作空白的字符恰好有 29 个。看不见不等于空白：U+200B 和 U+FEFF 都不在其中。
       *[bytes] 字节没有编码可言，所以只有这六个算空白。
    }
step-byte-probe = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }{ $verdict ->
        [goes] **偏移 { $index } 处的 { $byte } 在参数里**，去掉。
       *[stays] **{ $byte } 不在参数里**：它留下，这一端到此为止。
    }
    .why = 参数是一个字节集合。`bytes` 不用掩码，每次都用 `memchr` 搜索参数。
step-strip-rest = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }**照此又去掉 { $count } 个。**
    .why = 很长的重复过程合并成了一步。
step-affix = { $extra ->
        [0] **这次恰好只去掉了参数的那 { $meant } 个字符**，但这只是碰巧。
       *[other] **去掉了 { $count } 个字符，而不是 { $meant } 个。**
    }
    .why = 参数是一个字符集合，而不是一段文本。要把这段文本原样去掉一次，应该用 `{ $method }`。

## Building

step-unchanged = **结果就是 { $block } 本身。**
    .why = { $cause ->
        [whole] 什么也没有去掉，而对象又永远不会改变，复制一份纯属浪费。
        [empty] 另一个操作数是空的，没有东西可加，也就不用复制。
        [once] 这样重复不会带来任何变化，所以不用复制。
        [only] 只有一项，没有什么可连接的。
       *[interned] 它已经驻留过了。
    }
step-part = **要的是从 { $start } 到 { $end }（不含）的部分**，共 { $length } 个。
    .why = `str` 和 `bytes` 不会改变，也不会指向别的对象的内部，所以这一部分必须单独成为一个对象。
step-item = **下标 { $index } 处是 { $ch }。**
    .why = 所有槽位一样宽，所以一步就能找到：第 { $index } × { $kind } = { $offset } 个字节。Python 没有字符类型，结果是一个字符串。
step-picked = **按步长 { $stride } 挑出 { $count } 个，放进 { $block }。**
    .why = 它们不是按这个顺序挨在一起的，只能一个个复制。
step-match = { $verdict ->
        [found] **这一端和 { $block } 完全一致**，于是去掉这一段，只去一次。
       *[absent] **这一端和 { $block } 不一致**，什么也不去掉。
    }
    .why = `{ $method }` 把参数当作一整段文本，按顺序比较。
    .mark = 比较
step-total = **这 { $count } 段一共需要 { $length } 个 { $kind } 字节的槽位**：共 { $size } 字节，即 { $block }。
    .why = { $kind ->
        [1] 先把长度加起来，所以只需分配一次。
       *[other] 先把长度加起来，所以只需分配一次。最宽的那一段决定了所有槽位的宽度。
    }
    .mark = 分配
step-copy-in = **把 { $from } 的内容复制到 { $block }**：共 { $count } 个槽位，从槽位 { $index } 放起。
    .why = 宽度相同的槽位原样复制，较窄的用零字节补齐。
step-copy-rest = **又有 { $count } 段复制到 { $block }。**
    .why = 很长的重复过程合并成了一步。
step-repeated = **把 { $from } 重复 { $times } 遍，填满 { $block }。**
    .why = 最终的大小事先就知道，所以只分配一次，剩下的只是复制。
step-unbind = **名字 `{ $name }` 提前放开了 { $block }。**
    .why = 反正它马上就要被重新赋值。现在没有别人能看到这个字符串，改动它是安全的。从 3.11 起，只有函数的局部变量才会这样做。
step-cannot-grow = **{ $block } 不能原地加长**，只好新建一个字符串。
    .why = { $cause ->
        [shared] 还有别的地方引用着它，不能让对方看到它变了。
        [hashed] 它的哈希值已经算过（字面量都是如此），可能正被当作键使用，所以不能改。
       *[narrow] 它的布局放不下要追加的字符。
    }
step-in-place = **{ $block } 原地加长**，从 { $before } 字节变成 { $size } 字节。
    .why = 在程序看来，字符串永远不变。既然没有别的引用，用 `realloc` 就省去了新建一个的麻烦。
    .mark = 扩容

## Sharing

step-is = { $verdict ->
        [same] **`{ $operator }` 的结果是 `{ $value }`**：两边是同一个对象 { $left }。
        [equal] **`{ $operator }` 的结果是 `{ $value }`**：{ $left } 和 { $right } 相等，却是两个对象。
       *[different] **`{ $operator }` 的结果是 `{ $value }`**：{ $left } 和 { $right } 是两个对象。
    }
    .why = `is` 比较的是地址，从来不看内容。比较内容要用 `==`。
    .mark = is
step-id = **{ $block } 的 `id` 就是它的地址** { $hex }，即 { $address }。
    .why = 这里的地址是虚构的，而且不会重复使用。真实的地址在对象释放后可能被再次使用。
step-refcount = { $verdict ->
        [immortal] **{ $block } 是永生对象**，它的计数显示为 { $count }。
       *[counted] **{ $block } 有 { $count } 个引用。**
    }
    .why = { $verdict ->
        [immortal] 从 3.12 起，和解释器同寿的对象有一个固定的巨大计数，永远不变。
       *[counted] 指向它的每个名字算一个，这次调用的参数通常也算一个。其余的来自列表、元组，以及字面量所在的代码。
    }
