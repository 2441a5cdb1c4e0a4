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
    .why = 编解码器就是负责编码和解码的那段代码。最常用的几种可以直接调用，其余的都要按名字查找。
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
    .why = { $count ->
        [1] 搜索函数只有一个，是 `encodings` 包在启动时注册的。
       *[other] 搜索函数共有 { $count } 个。排在最前的是 `encodings` 包在启动时注册的那个。
    }从这里开始，干活的是 Python 代码。
step-search-cache = { $verdict ->
        [new] **搜索函数也没见过 `{ $key }`。**
        [known] **搜索函数记得 `{ $key }`**，立刻作答。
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
        [four-each] 任何字符的 UTF-8 都不超过四个字节。
       *[longest] 就算每个字符都用上这种宽度下最长的转义，也够用了。
    }
    .mark = 编码
step-small-buffer = **编码器预留 { $count } 字节**，用的是一小块暂存缓冲区，不需要分配。
    .why = { $guess ->
        [one-each] 这里每个字符占一个字节，除非错误处理器写得更多。
        [two-each] 它估计每个字符两个字节，再多留 16 个。
        [exact] 大小可以事先算出：每个字符和 BOM 各占一个码元；在 UTF-16 里，超过 U+FFFF 的字符占两个。
        [four-each] 任何字符的 UTF-8 都不超过四个字节。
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
step-unshift = **{ $bytes } 让文本回到 ASCII。**
    .why = 有状态的编解码器必须以开始时的状态结束，否则后面的内容会被读错。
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
        [sequence] 偏移 { $index } 处的 **{ $bytes } 在这种编码里不是任何字符**。
        [overlong] 偏移 { $index } 处的 **{ $bytes } 开头的序列是 UTF-8 不允许的**。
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
        [sequence] Python 2 把整个序列都算作错误，其中的 ASCII 字节也会一起丢掉。
        [overlong] 它要么比必要的写法更长，要么超出了 U+10FFFF。
       *[escape] `\x`、`\u`、`\U` 后面必须恰好是 2、4、8 位十六进制数字，且不超过 10FFFF；`\N` 后面要跟名字。
    }接下来怎么办，由错误处理器决定。
    .mark = 坏字节
step-ignore = **`ignore` 跳过 { $bytes }。**
    .why = 什么也不写，从结果里完全看不出丢过数据。
step-replace = **`replace` 用替换字符 U+FFFD 代替 { $bytes }。**
    .why = 从结果里能看出丢了东西，但看不出丢的是什么。
step-smuggle = **`surrogateescape` 保留 { $bytes }，把每个字节藏进一个代理码点**，这里是 { $ch }。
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
        [namereplace] 它把每个字符写成它的 Unicode 名称；没有名称的就写成反斜杠转义。
       *[backslashreplace] 它把出错的内容写成反斜杠转义，全是 ASCII。
    }
step-overallocate = **替换内容所需的空间超过了预留的**，于是开启超额分配。
    .why = 它有 { $length } 个字符，剩下的输入也还需要槽位：`min_length` 增加到 { $needed }。

## The C API

step-strlen = **`strlen` 找到零字节**，它前面有 { $count } 个字节。
    .why = C 字符串不记录长度，遇到第一个零就算结束，哪怕后面还有内容。
step-wide-chars = **参数以 { $count } 个 `wchar_t` 组成的数组传入。**
    .why = 在 Linux 上每个占四字节，存一个码点；在 Windows 上每个占两字节，是 UTF-16。这个数组由 `ctypes` 创建，不在追踪范围内。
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
