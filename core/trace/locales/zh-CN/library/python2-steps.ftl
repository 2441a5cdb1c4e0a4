## Python 2's objects, conversions, literals and printing

step-new-unicode = { $verdict ->
        [fresh] **一个 `unicode` 要分配两次**：头部 { $block }，以及 { $size } 字节的缓冲区 { $buffer }。
        [header] **回收来的头部被重新用作** { $block }，再为它的缓冲区 { $buffer } 分配 { $size } 字节。
        [both] **回收来的头部连同缓冲区被重新用作** { $block } 和 { $buffer }，不需要分配。
       *[grown] **回收来的头部被重新用作** { $block }，它原有的缓冲区 { $buffer } 扩大到 { $size } 字节。
    }
    .why = Python 2 把释放的头部连同较短的缓冲区留在空闲链表里，要用时先去那里找。这里假定链表一开始是空的。
step-room = **`unicode` 对象 { $block } 得到 { $length } 个 { $kind } 字节的槽位**，放在单独的缓冲区 { $buffer } 里。
    .why = { $guess ->
        [per-byte] 字符数不可能超过输入的字节数。
        [per-unit] 输入的每个单元占多少槽位是已知的。
        [join] `join` 先给 100 个，不够就翻倍。
       *[exact] 长度是已知的。
    }Python 2 的所有文本都用同一种宽度，所以从不加宽。
    .mark = 分配
step-shelve = { $verdict ->
        [kept] **{ $block } 不再需要了**，连同缓冲区一起放进空闲链表。
       *[freed] **{ $block } 不再需要了**：缓冲区被释放，头部放进空闲链表。
    }
    .why = Python 2 最多留下 1024 个头部备用，不足九个字符的还会留下缓冲区。
step-implicit = { $direction ->
        [decode] **隐藏的一步：Python 2 把 `str` 对象 { $block } 按 `{ $encoding }` 解码。**
       *[encode] **隐藏的一步：Python 2 把 `unicode` 对象 { $block } 按 `{ $encoding }` 编码。**
    }
    .why = { $cause ->
        [add] 字节和文本不能直接拼接。
        [join] 字节和文本不能直接拼接。
        [compare] 字节和文本不能直接比较。
        [in] 字节和文本不能直接比较。
        [percent] `%` 只要遇到 `unicode`，所有部分就都得是 `unicode`。
        [format] `format` 会把每个值转成模板的类型。
        [encode] 只有文本才能编码，而它已经是字节了。
        [bytes] 只有字节才能解码，而它已经是文本了。
        [str] `str()` 必须给出字节。
        [unicode] `unicode()` 没有得到编码参数。
        [pipe] 管道自己没有编码。
       *[method] 这个方法同时拿到了字节和文本。
    }这里用的是默认编码，它跟文件和终端都没有关系。
    .mark = 隐式转换
step-defenc = **{ $owner } 把这些字节 { $block } 留在** `defenc` 字段里。
    .why = C 代码借用的是指向它们的指针，所以文本在，它们就得在。
step-unequal = **这些字节不是合法的 `{ $encoding }`，于是两者算作不相等。**
    .why = 比较不会抛出这个错误，只给出警告，每个行号警告一次。在提示符下，每条语句都从第 1 行算起。
step-reload = **`reload(sys)` 让 `sys.setdefaultencoding` 重新出现。**
    .why = 启动时这个函数被特意删掉了。重新加载会把模块恢复成最初的样子。
step-default-encoding = **默认编码现在是 `{ $name }`。**
    .why = 所有隐式转换都会用它，库里的也一样。如果字节其实不是这种编码，原本的报错就会变成乱码。
    .mark = 默认编码
step-typed = **终端把这一行以 `{ $encoding }` 发来，共 { $sent } 个字节。**
    .why = Python 2 查到这个编解码器，把这一行转成 { $count } 个字节的 UTF-8 交给词法分析器，并记下原来的编码。
step-old-literal = { $way ->
        [copied] **编译器遇到一个 `str` 字面量**：引号之间有 { $count } 个字节。
        [recoded] **编译器遇到一个 `str` 字面量**，它此时已是 { $count } 个字节的 UTF-8。
       *[other] **编译器遇到一个 `unicode` 字面量**：引号之间有 { $count } 个字节。
    }
    .why = { $way ->
        [copied] 在 Python 2 里，`str` 就是字节。源代码里是什么字节就保留什么，不管它们是什么意思。
        [recoded] 在 Python 2 里，`str` 就是字节，而且应该是源代码原本的字节，所以得把词法分析器做的转码再转回去。
        [utf8] 前缀 `u` 要的是文本，所以这些字节要按 UTF-8 解码。
       *[latin1] 前缀 `u` 要的是文本。每个字节变成同编号的字符，和 Latin-1 一样。
    }
step-re-encode = **字面量的文本被重新编码回 `{ $encoding }`。**
    .why = 这是源代码的编码，所以 `str` 最终得到的就是文件或终端里原来的字节。
    .mark = 转回
step-route = { $verdict ->
        [print] **`print` 要求原样输出这个 `{ $class }`。**
       *[echo] **交互提示符要求输出这个 `{ $class }` 的 repr。**
    }
    .why = { $verdict ->
        [print] 回显和 `print` 调用的是同一个函数，只差一个标志。`Py_PRINT_RAW` 表示不加引号，也不转义。
       *[echo] 回显和 `print` 调用的是同一个函数，只差一个标志。0 表示输出可以照着再输入的写法。
    }
    .mark = 输出
step-print-encode = **文本不能直接发送，要先按 `{ $encoding }` 编码。**
    .why = 这是终端的编码。换成 `str` 就会跳过这一步，原来是什么编码就以什么编码发给终端。
step-printer = { $verdict ->
        [own] **`str` 自己会打印**，用的是 `string_print`。
        [repr] **`unicode` 自己不会打印**，所以先生成它的 repr。
        [str] **`unicode` 自己不会打印**，所以先把它转成 `str`。
        [items] **列表和元组打印的是每个元素的 repr**，用 `print` 也一样。
       *[other] **这个值以 ASCII 文本打印出来。**
    }
    .why = { $verdict ->
        [own] 它的类型有 `tp_print` 函数，可以直接写到 C 库的文件里。
        [repr] 它的类型没有 `tp_print`。repr 是一个 `str`，随后被原样打印。
        [str] 它的类型没有 `tp_print`，而管道没有编码，前面也就没能转换它。
        [items] 原样输出的标志不会往里传，所以列表里的文本显示成转义序列。
       *[other] 只有字符串才展示内部过程。
    }
step-softspace = { $verdict ->
        [space] **先写一个空格**，因为 `softspace` 已置位。
        [set] **`softspace` 置位**，如果还有下一项，它前面会有一个空格。
        [clear] **`softspace` 不置位**，因为这一项以换行符或制表符之类结尾。
        [newline] **`print` 输出换行**，并清除 `softspace`。
       *[flush] **给还没结束的这一行补上换行。**
    }
    .why = `softspace` 是文件上的一个标志，表示这一行已经写了内容。最后一项后面有逗号时不换行。
step-repr-room = **为 repr 分配 `str` 对象 { $block }，可容纳 { $count } 字节。**
    .why = 其中有引号，再按最长的转义算 { $length } × { $each }。它不事先测量，写完再收缩。
    .mark = repr
step-quote = **带引号的写法以 `{ $text }` 开头。**
    .why = 只有内容里有单引号而没有双引号时，才改用双引号。
step-spell = { $verdict ->
        [plain] **下标 { $index } 处的 { $unit } 原样写出。**
       *[escape] **下标 { $index } 处的 { $unit } 写成 `{ $text }`。**
    }
    .why = { $verdict ->
        [plain] 它是可打印的 ASCII。
       *[escape] 除了可打印的 ASCII，Python 2 一律用反斜杠写出，所以在任何终端上看到的都一样。
    }
step-spell-rest = **其余 { $count } 个照此写出。**
    .why = 较长的重复过程合并为一步。
step-spelled = **写上结尾的引号**：共 { $count } 个 ASCII 字节，其中有 { $escaped } 处转义。
    .why = 转义只是显示方式，对象本身并没有多出反斜杠。
step-fwrite = **`fwrite` 把 { $count } 个字节原封不动地发给终端。**
    .why = 它对编码一无所知。你看到的，是终端对这些字节的解读。
    .mark = fwrite
exhibit-hidden = 你没有写的那一步
exhibit-route = 通往终端的路
exhibit-spelling = 带引号的写法
row-default = 默认编码
row-inserted = Python 插入了
row-flags = 原样还是 repr？
row-encode-first = 要先编码吗？
row-printer = 由谁来打印？
row-spelling = 写法
