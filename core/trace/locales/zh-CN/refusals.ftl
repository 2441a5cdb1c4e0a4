refusal-not-modelled = strscope 没有模拟 `{ $subject }`。它追踪的是字符串的创建、编解码、去除两端字符、拼接、切片、共享和输出，以及配合它们的简单语句。
refusal-arguments = strscope 没有模拟 `{ $subject }` 作用于这些值的情况，不论 Python 是否接受它们。请检查值的个数、关键字和类型。
refusal-uncalled = strscope 无法显示 `{ $subject }` 本身。要调用函数或方法，请加上 `()`。
refusal-not-callable = `{ $subject }` 类型的值不能调用。`(` 前面可能少了逗号或运算符。
refusal-codec = Python 里有 `{ $subject }` 这个编解码器，但 strscope 没有模拟它的工作过程。可以用 `codecs.lookup` 看它是怎样被找到的。
refusal-terminal = strscope 没有使用 `{ $subject }` 的终端。请选择 UTF-8、`cp1252` 或 `cp936` 这类兼容 ASCII 的代码页，或者管道。
refusal-untypable = 这个终端的编码里没有 `{ $subject }`，所以在 Python 2 的提示符下输入不了它。请改写成 `\u` 转义，或者换一种终端。
refusal-unsavable = 脚本没法这样保存：这种编码里没有 `{ $subject }`。请改存为 UTF-8，或者去掉这个字符。
refusal-file-encoding = strscope 不能用 `{ $subject }` 保存文件。请选择 `utf-8`、`gbk`、`cp1252` 之类的编码。
refusal-needs = 这个程序需要的一部分 strscope 还没有加载。
refusal-crashed = 播放器出错了，已重新启动。这是 strscope 的问题，与你的程序无关，程序还在。
refusal-wording = Python 在这里会抛出 `{ $subject }`，但 strscope 不知道这个版本的具体措辞。
refusal-too-deep = 调用已经达到 Python 的递归上限，程序会以递归错误结束。在 3.11 及更早的版本里，错误的措辞取决于 `{ $subject }` 内部做了什么。选择 3.12 或更新的版本就能看到。
refusal-cancelled = 已取消运行，你的程序还在。
refusal-open-file = `{ $subject }` 还在别处打开着，结果取决于缓冲，而 strscope 没有模拟缓冲。请先关闭它，或改用 `with`。
refusal-path = 这里的 `open` 只接受文件名，不能带文件夹。请在程序下方添加文件，再按文件名打开。
refusal-locale = strscope 没有 `{ $subject }` 这种区域编码。请选择 UTF-8，或 `cp1252`、`cp936` 之类的代码页。
refusal-version = strscope 没有模拟 Python `{ $subject }`，可选的是 2.7 以及 3.9 到 { $newest }。
refusal-setting = strscope 没有模拟 `{ $subject }`。
refusal-unexpected = 无法按 Python 语法读懂：这里不该出现 `{ $subject }`。
refusal-unfinished = 无法按 Python 语法读懂：语句还没写完，这一行就结束了。
refusal-unclosed = 无法按 Python 语法读懂：`{ $subject }` 没有闭合。
refusal-indentation = 这一行的缩进与前后的行对不上。
refusal-mistakes = 无法按 Python 语法读懂：错误不止一处，这里是其中之一。
refusal-missing-block = 这个 `for`、`if` 或 `with` 没有语句体。请用普通空格缩进属于它的各行。
refusal-target = strscope 只模拟对普通名字的赋值，例如 `s = …` 或 `a, b = …`。
refusal-name-character = strscope 不接受引号之外的 `{ $subject }`。如果这是文本，请加上引号。
refusal-undefined-behaviour = 用这些参数调用 `{ $subject }` 会越界读取，或者造出不合法的字符串。在 C 中这属于未定义行为。
refusal-unready = 这个字符串的字符从未写入，只能给它起名字，或用 `sys.getsizeof` 测量大小。
refusal-held = 解释器自己也在用字符串 `{ $subject }`，所以答案取决于它之前做过什么。请换一个少见的词，或者带空格的文本。
refusal-uncounted = Python 可能在回溯信息、缓存或被优化掉的代码里保留或丢弃对 `{ $subject }` 的引用，strscope 数不清这些引用。请在这个对象被这样使用之前查询，或者换一个对象。
refusal-newer-f-string = 在 Python 3.12 之前，f-string 的花括号里不能有反斜杠、换行或这个字符串自己的引号。strscope 也没有模拟写在那里的注释。
refusal-field = f-string 的花括号里先是一个表达式，后面可以跟 `!s`、`!r` 或 `!a`（其后不能有空格），再后面可以跟 `:` 和格式。
refusal-unordered = 这个 `{ $subject }` 的顺序取决于哈希值，而哈希值在 Python 每次启动时都不同，所以没有唯一正确的答案。请先用 `sorted(…)` 排好顺序。
refusal-random-hash = 这个 `{ $subject }` 的哈希值在 Python 每次启动时都不同，所以没有唯一正确的答案。
refusal-reused = 其中一个对象已经释放，CPython 可能把它的地址分给另一个，也可能不会。给它们各起一个名字，让两者同时存在。
refusal-big-integer = strscope 在这里只模拟 64 位以内的整数，`{ $subject }` 超出了范围。
refusal-last-digit = 对于这个数，`{ $subject }` 的最后一位取决于 C 库，strscope 不作猜测。
refusal-integer-limit = 这个整数超过了 strscope 的上限：1,048,576 个二进制位，约 315,000 位十进制数字。
refusal-program-limit = 程序超过了 strscope 的 64 KiB 上限。想要长字符串，可以重复短的：`'ab' * 50000`。
refusal-file-limit = 文件超过了 strscope 的 16 MiB 上限。
refusal-unreadable = 浏览器无法读取这个文件。请确认文件还在，然后重新选择。
refusal-nesting-limit = 嵌套超过了 strscope 的上限：括号 32 层，循环 20 层。
refusal-name-limit = 编解码器名、错误处理器名、文件模式或格式说明超过了 strscope 的 100,000 个字符上限。请检查参数的顺序。
refusal-block-limit = 所需的内存块超过了 strscope 的 64 MiB 上限。
refusal-statement-limit = 运行超过了 strscope 的 100,000 条语句上限。
refusal-work-limit = 写入、读取和比较的数据超过了 strscope 的 256 MiB 上限。
refusal-item-limit = 列表或元组超过了 strscope 的 100,000 个元素上限。

line = { $line ->
        [0] 启动阶段
       *[other] 第 { $line } 行
    }
position = 第 { $line } 行第 { $column } 列
offer-text = 这看起来是文本，不是 Python 代码。加上引号，就能当作字符串来追踪：
offer-punctuation = 在引号之外，Python 只接受半角的标点和空格。换成半角是这样：
offer-quotes = Python 的字符串只能用英文直引号。换成直引号是这样：
offer-python2 = 这是 Python 2 的写法。在 Python 3 里应该写成：
