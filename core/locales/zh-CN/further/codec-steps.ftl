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
