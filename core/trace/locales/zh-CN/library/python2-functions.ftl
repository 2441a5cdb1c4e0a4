## Python 2

fn-PyString_FromStringAndSize = 它创建一个 `str`，在 Python 2 里就是字节串。
    .code =
        如果为空：共用 '' @empty
        如果只有一个字节：共用现成的 @one-byte
        malloc 36 + 长度 + 1 @malloc
        填写头部和结束符 @bytes-header
        如果给了字节，就复制进去 @bytes
fn-old-new = 它创建一个 `unicode`：一个头部，外加存放字符的缓冲区。
    .code =
        如果长度为 0：返回 u'' @empty
        取一个回收的头部，或新分配一个
        为它准备 长度 + 1 个槽位 @new-unicode
        写入结束符
fn-old-from-unicode = 它用 C 数组里的字符创建一个 `unicode`。
    .code =
        如果没有字符：返回 u'' @empty
        如果只有一个且 ≤ U+00FF：共用 @one-char
        按这个长度创建 unicode @room
        把字符复制进去 @filled
fn-_PyUnicode_Resize = 它改变一个别人还没见过的 `unicode` 的长度。
    .code =
        如果长度正好：直接返回 @full
        如果可能是共享的：另建一个
        否则：调整它的缓冲区
fn-old-resize = 只有缓冲区改变大小，所以头部从不移动。
    .code =
        realloc 缓冲区；它可能移动 @shrink @output-grow
        设置 length，写入结束符
fn-old-dealloc = `unicode` 的最后一个引用消失了。
    .code =
        如果空闲链表已满：全部释放 @free
        长度不小于 9：释放缓冲区 # KEEPALIVE_SIZE_LIMIT
        把头部放进空闲链表 @shelve
fn-old-do-strip = 它去掉空白。
    .code =
        从需要处理的每一端： @strip-rest
            向内越过空白 # Py_UNICODE_ISSPACE @blank
        如果没有：返回原对象 @unchanged
        复制中间的部分 @part @empty
fn-unicode_member = 它在参数里查找一个字符。
    .code =
        逐个槽位比较 @find-char
fn-old-join = 它把各段拼成 `unicode`，事先并不测量。
    .code =
        没有元素或只有一个：不复制 @empty @unchanged
        先给 100 个槽位 @room
        对每个元素： @copy-rest
            把它转成 unicode
            必要时把槽位翻倍
            复制它和分隔符 @copy-in
        收缩到正好
fn-string_concatenate = 这是两个 `str` 的 `+` 和 `+=`。
    .code =
        如果左边马上要被替换：
            现在就解除它的名字 @unbind
        如果没有别人持有左边： @cannot-grow
            把它加长 @in-place
            把右边复制进去 @copy-in
        否则：用两者新建一个 str
fn-string_item = `str` 的元素是只有一个字节的 `str`。
    .code =
        返回该字节对应的共享 str @one-byte
fn-builtin_reload = 这就是 `reload`。
    .code =
        重新初始化这个模块 @reload
fn-sys_setdefaultencoding = 这就是 `sys.setdefaultencoding`。
    .code =
        确认编解码器存在
        记下名字，整个进程都用它 @default-encoding
fn-PyUnicode_FromObject = 凡是需要 `unicode` 的地方，都会对操作数调用它。
    .code =
        如果已是 unicode：直接返回
        否则：按默认编码解码 @implicit
fn-unicode_str = 这是对 `unicode` 调用 `str`。
    .code =
        按默认编码进行编码 @implicit
fn-_PyUnicode_AsDefaultEncodedString = C 代码向一个 `unicode` 索要字节。
    .code =
        如果 defenc 是 NULL：
            按默认编码进行编码 @implicit
        把结果留在 defenc 里 @defenc
fn-PyUnicode_RichCompare = 有一边是 `unicode` 时，`==` 和 `!=` 走这里。
    .code =
        把两边都转成 unicode
        如果失败：算作不相等 @unequal
            并给出警告 @warn
        否则：比较字符
fn-to-registry = `encode` 和 `decode` 方法总是去问注册表。
    .code =
        如果没给名字：用默认编码
        找到编解码器并调用
fn-old-choose = 它根据编码名选择编解码器。
    .code =
        如果没给名字：用默认编码
        如果是那三个之一：直接调用 @shortcut
        否则：查编解码器注册表 @no-shortcut
fn-old-call-codec = 它像调用普通 Python 函数那样调用编解码器。
    .code =
        打包参数
        调用编解码器，它会先转换 @untraced
            类型不对的参数
        返回两个结果中的第一个
fn-old-decoder = Python 2 的解码器先按最坏情况分配，事后再收缩。
    .code =
        共用 u'' 和某些单个字符 @empty @one-char
        创建槽位足够多的 unicode @room
        直到输入结束： @decoded @unescaped @bom
            读取一个字符的字节 @rule @page @held-back
            如果不合法：询问处理器 @invalid
            否则：存入下一个槽位 @mapped @char @escape
        收缩到实际用掉的槽位
fn-old-multibyte-decode = 它为所有中日韩解码器管理结果。
    .code =
        如果没有字节：返回 u'' @empty
        创建 unicode，每字节一个槽位 @room
        运行编解码器自己的循环
            如果停下：处理后继续
        收缩到实际用掉的槽位
fn-unicode_decode_call_errorhandler = 它询问已注册的处理器，坏字节该换成什么。
    .code =
        第一次：找到处理器
        创建或更新异常对象 @exception @exception-reused
        带着它调用处理器
        腾出空间，把答复复制进去 @store-str
fn-PyUnicode_EncodeUTF8 = 这是 UTF-8 编码器，在 Python 2 里它不会失败。
    .code =
        不超过 300 个字符：用栈 @small-buffer
        否则：每个字符分配 4 字节 @output-buffer
        对每个字符或代理对： @encode-chars
            写出 1 到 4 个字节 @encode-char
        复制或收缩成正好的 str @encoded @trim @full
fn-old-ucs1 = 它把不超过上限的码点各写成一个字节。
    .code =
        每个字符分配一个字节 @output-buffer @empty
        对每个字符： @emitted
            如果低于上限：写出 @emit
            否则就是错误： @unencodable
                应用错误处理器 @substitute @output-grow
        收缩结果 @trim @full
fn-tok_stdin_decode = 它为在提示符下输入的一行转码。
    .code =
        按标准输入的编码解码
        再编码成 UTF-8
        把该编码记为源代码的编码 @typed
fn-parsestr = 它拆开字面量，决定怎样创建对象。
    .code =
        读前缀，跳过引号 @old-literal
        如果有 u：解码
        否则，如果源代码转过码：
            再编码回去 @re-encode
        否则：复制，并处理转义
        返回对象 @constant
fn-decode_unicode = 它为转义解码器准备 `unicode` 字面量。
    .code =
        如果源代码此时是 UTF-8：
            每个字节分配 6 字节 @rewrite
            照抄 ASCII，其余写成 \U @rewritten
        运行转义解码器
fn-PyString_DecodeEscape = 它把反斜杠转义变成对应的字节。
    .code =
        分配足够长的 str
        直到输入结束：
            如果是转过码的文本：编码回去 @re-encode
            不是反斜杠：存入该字节 @plain
            否则：存入转义的值 @byte-escape
        收缩结果 @trim @full @empty
fn-PRINT_EXPR = 在提示符下输入的表达式以这条指令结束。
    .code =
        带着这个值调用 sys.displayhook
fn-PRINT_ITEM = 这条指令打印 `print` 语句里的一项。
    .code =
        检查并更新 softspace # PyFile_SoftSpace @softspace
        原样写出这一项 # Py_PRINT_RAW
fn-PRINT_NEWLINE = 末尾没有逗号的 `print` 语句以这条指令结束。
    .code =
        写出换行，清除 softspace @softspace @idea
fn-Py_FlushLine = 它给没结束的一行收尾。
    .code =
        如果 softspace 已置位：换行 @softspace @idea
fn-old-displayhook = 提示符显示表达式的值。
    .code =
        放开上一个值 _
        以 flags = 0 写出这个值
        换行
        把这个值存为 _
fn-old-write-object = 它把任意对象写入文件，原样或者写 repr。
    .code =
        拿到对象和标志 @route
        如果原样、是 unicode 且不是管道：
            为终端编码 @print-encode
        带着同样的标志打印它
fn-internal_print = 它弄清该由谁来打印这个对象。
    .code =
        查看类型的 tp_print @printer
        如果有：调用它
        否则：取 repr（原样则取 str）
            再把结果原样打印
fn-string_print = 它把 `str` 直接写进文件，中途不创建任何字符串。
    .code =
        如果原样：fwrite 全部，然后返回
        写一个引号 @quote
        对每个字节： @spell-rest
            写出它，或它的转义 # fputc, fprintf @spell
        再写一个引号 @spelled
fn-fwrite = 这是 C 库里写字节的函数。
    .code =
        把字节加到文件的输出里 @fwrite
fn-old-repr = 它用 ASCII 把字符串写进一个新的 `str`。
    .code =
        按最长的转义分配 @repr-room @output-buffer
        写出前缀和引号 @quote
        对每个字节或字符： @spell-rest @emitted
            写出它，或它的转义 @spell @rule @emit
        写出结尾的引号 @spelled
        收缩结果 @trim @full @empty
