## Building

fn-PyUnicode_Substring = 它用一个字符串的一部分做成新字符串。
    .code =
        若就是全部：返回它本身 @unchanged
        若什么也没有：返回 '' @empty
        若是 ASCII：复制这一部分 @part
        否则：复制，能变窄就变窄
fn-_PyUnicode_FromASCII = 它复制已知是 ASCII 的文本。
    .code =
        若只有一个字符：用共享的
        分配 ASCII 字符串 @exact
        复制字节 @copy-in @numeral
fn-subscript = 这就是 `[…]`，里面是下标或切片。
    .code =
        若是下标：取那一项
        若什么也没选中：返回空的 @empty
        若全部选中：返回原对象 @unchanged
        若步长是 1：复制那一部分 @part
        否则：先测量并分配， @max-char @exact
            再逐个复制 @picked
fn-unicode_getitem = 它读出一个字符，做成字符串。
    .code =
        读取第 index 个槽位 # PyUnicode_READ @item
        把这个字符做成字符串
fn-remove = 它从一端去掉完全一致的一段。
    .code =
        把这一端和参数比较 @match
        若一致：返回其余部分 @part
        否则：返回原对象 @unchanged
fn-concat = 这就是 `+`。
    .code =
        若一个是空的：返回另一个 @unchanged
        为两者分配空间 @total @malloc @bytes-header
        先复制左边，再复制右边 @copy-in
fn-unicode_concatenate = 这是 3.10 及以前字符串的 `+` 和 `+=`。
    .code =
        若左操作数即将被替换：
            现在就解除名字的绑定 @unbind
        把右边追加到左边
fn-PyUnicode_Append = 它连接两个字符串；只要没人会察觉，就直接利用左边那个。
    .code =
        若一个是空的：取另一个 @unchanged
        若左边无人共用且宽度够： @cannot-grow
            把它加长 @in-place
        否则：为两者分配空间 @total
        复制缺少的部分 @copy-in
fn-repeat = 这就是 `*`。
    .code =
        若只有一遍，或为空：不复制 @unchanged @empty
        分配“长度 × 次数”个槽位 @exact @room
        用副本填满 @repeated
fn-join = 不管有多少段，它只分配一次就能连接起来。
    .code =
        若没有或只有一项：不复制 @empty @unchanged
        把长度加起来，然后分配 @total
        轮流复制各项和分隔符 @copy-in @copy-rest

## The C API, and rarer paths

fn-PyUnicode_FromString = 它用以零字节结尾的 UTF-8 创建字符串。
    .code =
        size = strlen(text) @strlen
        大得离谱则报错 # PY_SSIZE_T_MAX
        按 UTF-8 解码 size 个字节
fn-PyUnicode_FromStringAndSize = 它用指定数量的 UTF-8 字节创建字符串。
    .code =
        若 size < 0：抛出 SystemError
        若给了文本：解码
        若 size 为 0：返回 '' @empty
        3.11 及以前：预留空间 @warn
        3.12 起：抛出 SystemError
fn-PyUnicode_FromUnicode = 这是用宽字符创建字符串的旧接口。
    .code =
        若指针为 NULL：
            预留空间 @warn @empty
        否则：调用 PyUnicode_FromWideChar
fn-PyUnicode_FromWideChar = 它用 `wchar_t` 数组创建字符串。
    .code =
        若为空：返回 '' @empty
        若只有一个且 ≤ U+00FF：共享
        找出最大的字符
        分配放得下它的字符串 @exact
        逐个收窄并复制 @filled
fn-PyUnicode_FromKindAndData = 它用每个 1、2 或 4 字节的码点创建字符串。
    .code =
        若 size < 0：抛出 ValueError
        调用对应 kind 的函数
fn-PyUnicode_FromFormatV = 它按 C 格式串拼出一条消息。
    .code =
        启动写入器，多留 100 个槽位
        依次写入各段文字和参数
        结束写入器
fn-_PyUnicode_New = 它按 Python 3.3 以前的布局预留字符串。
    .code =
        分配一个 PyUnicodeObject @malloc
        为 wstr 分配 长度+1 个 wchar_t @legacy
        标记为尚未就绪 # PyUnicode_IS_READY
fn-PyUnicode_AsUTF8AndSize = 它把指向字符串 UTF-8 的指针借给 C 代码。
    .code =
        若还没有 UTF-8：生成它
        返回指向它的指针 @cached
fn-unicode_fill_utf8 = 它把字符串编码一次，并让字符串保存结果。
    .code =
        编码到字节写入器中
        复制到新内存块，记为 utf8 @cache
        丢弃写入器
fn-sys_displayhook_unencodable = 值的 repr 无法用终端的编码表示时，由它来显示。
    .code =
        重新取 repr @retry-echo
        用 backslashreplace 编码
        发送这些字节 @output @idea
fn-_PyUnicodeWriter_PrepareKindInternal = 不等具体的字符出现，它就先加宽缓冲区。
    .code =
        maxchar = 该 kind 的上限
        按此准备，长度不变
fn-_PyBytesWriter_Resize = 需要时，它为字节写入器找来更多空间。
    .code =
        overallocate 时多加 25% # Windows: 50%
        若已有对象：调整它的大小
        否则：分配一个，并
            搬入小缓冲区的内容 @copy
