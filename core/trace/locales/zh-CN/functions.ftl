## Reading, compiling and running

fn-run_mod = 它编译一段源码，运行，然后丢掉编译出的代码。
    .code =
        编译源码
        运行代码 @summary @unrun @stop
        丢弃代码及其常量 @done
fn-_PyPegen_run_parser = 它读取词法单元，构建语法树。
    .code =
        对每个词法单元：
            把字面量做成对象
            拼接相邻的字面量 @untraced
fn-_PyAST_Compile = 它把语法树变成字节码和常量表。
    .code =
        算出常量表达式 @fold @unfolded @untraced
        对与字面量比较的 is 发出警告 @warn
        对每个常量：
            计算哈希值 @hash
            若已有相等的：用那一个 @reuse
            若像名字：驻留它 @intern @not-interned
fn-_PyEval_EvalFrameDefault = 它逐条执行字节码。
    .code =
        对每条指令： @pass @condition @break @continue
            取出常量或名字
            或向调用传递参数 @wide-chars
            或执行函数、运算符 @untraced @array-written @array-shifted @lined-up @found-at @not-found @unchanged @new-decoder @is @computed @warn @file-write @close @c-result @bom @empty @exception @idea @output
            或判断字符串能否加长 @must-copy @unbind
            或绑定、删除名字或元素 @bind @bind-other @import @define @delete @store-into
            或进入、离开一个帧 @call-python @return @yield @resume
            或抛出、捕获异常 @throw @catch
            或交出表达式的值 @value @discard
fn-PyErr_PrintEx = 它报告没有被捕获的异常。
    .code =
        把异常保存到 sys 中
        打印它的类型和消息 @raise
fn-string-token = 解析器读到了带引号的词法单元。
    .code =
        解析这段文本
        把对象放进语法树
fn-_PyPegen_parse_string = 它拆开字面量，选择创建对象的方式。
    .code =
        读前缀，跳过引号
        若是 bytes 字面量： @bytes-literal
            复制内容，并处理转义
        否则：解码成 str @literal
        遇到未知转义则警告 @warn
        返回对象 @constant
fn-_PyPegen_decode_string = 不含反斜杠的字面量可以直接交给 UTF-8 解码器。
    .code =
        若是原始字符串或没有反斜杠：
            按 UTF-8 解码
        否则：连同转义一起解码
fn-decode_unicode_with_escapes = 转义解码器只认 ASCII，它先替字面量做好准备。
    .code =
        按每字节 6 字节分配空间 @rewrite
        ASCII 照抄，其余写成 \U @rewritten
        交给转义解码器
        释放临时空间
fn-decode_utf8 = 它把一段连续的非 ASCII 字节解码成临时字符串。
    .code =
        找到非 ASCII 字节的结尾
        按 UTF-8 解码
fn-_PyUnicode_DecodeUnicodeEscapeInternal2 = 它把反斜杠转义变成它们所表示的字符。
    .code =
        启动写入器，每字节一个槽位 @empty
        直到输入结束：
            若不是反斜杠：存入该字节 @plain @mapped
            若被截断且可能还有后续：停止 @held-back
            若转义不合法：按错误处理 @invalid
            否则：存入它表示的字符 @escape
        结束写入器 @unescaped
fn-_PyUnicode_DecodeUnicodeEscapeStateful = 这是 `unicode_escape` 编解码器，也就是字面量所用的那个解码器。
    .code =
        解码转义序列
        对第一个未知的转义发出警告 @warn
fn-_PyBytes_DecodeEscape2 = 它把反斜杠转义变成对应的字节。
    .code =
        启动字节写入器
        直到输入结束：
            不是反斜杠：写入该字节 @plain
            否则：写入转义的值 @byte-escape
        结束写入器

## Methods and builtins

fn-unpack = 它把 Python 参数转换成 C 的值。
    .code =
        检查并解包参数
        调用真正干活的代码 @file-write @output @untraced
fn-forward = 它只是一层薄包装，把工作转交下去。
    .code =
        把参数传下去 @file-write @output @untraced
        返回得到的结果
fn-_PySys_GetSizeOf = 它询问对象占用了多少内存。
    .code =
        调用对象的 __sizeof__：
            头部 + 槽位 + 结束符 @sizeof
            + 它拥有的其他缓冲区

## Making strings and bytes

fn-from-units = 它把码点复制到刚好放得下的最窄字符串里。
    .code =
        若为空：返回 '' @empty
        若只有一个：返回该字符
        找出最大的字符
        分配放得下它的字符串 @exact
        复制，必要时收窄 @filled
fn-find-max = 最大的字符决定所有槽位的宽度。
    .code =
        逐个查看字符
        返回它们需要的宽度 @max-char
fn-unicode_char = 它创建只有一个字符的字符串。
    .code =
        若 ≤ U+00FF：使用共享对象
        否则：分配一个槽位并写入 @exact
fn-get_latin1_char = 前 256 个字符各有一个共享的字符串。
    .code =
        在表中找到这个字符
        返回它的字符串的引用 @one-char
fn-PyUnicode_New = 它把字符串的头部和槽位分配在同一块内存里。
    .code =
        若长度为 0：返回 '' @empty
        按 maxchar 选择头部和 kind
        分配 头部 + (长度+1) × kind @malloc
        填写头部和结束符 @str-header
        槽位暂不写入
fn-resize_compact = 它调整一个尚未公开的字符串的槽位数。
    .code =
        大小 = 头部 + (长度+1) × kind
        realloc 这块内存，地址可能改变 @realloc
        更新 length，写入结束符
fn-_copy_characters = 它在任意两种宽度的字符串之间复制字符。
    .code =
        若数量为 0：直接返回
        确认两者都是字符串 # PyUnicode_Check, PyType_FastSubclass, PyType_HasFeature
        复制，kind 不同则逐个加宽 @copy-chars
fn-unicode_result = 做好的字符串有可能正是某个共享对象。
    .code =
        若只有一个字符且 ≤ U+00FF：
            释放它
            返回共享的字符串 @one-char
fn-unicode_dealloc = 字符串的最后一个引用消失了。
    .code =
        从驻留表中移除
        释放附带的缓冲区和它自己 @free
fn-PyBytes_FromStringAndSize = 它创建指定大小的 `bytes` 对象。
    .code =
        若为空：共享 b'' @empty
        若只有一个字节：共享它 @one-byte
        分配对象
        若给了内容，就复制进去 @bytes
fn-_PyBytes_FromSize = 它把 `bytes` 的头部和数据分配在同一块内存里。
    .code =
        若大小为 0：返回 b'' @empty
        分配 32 + 大小 + 1 @malloc
        填写头部和结束符 @bytes-header
fn-_PyBytes_Resize = 它调整一个尚未公开的字节串的大小。
    .code =
        realloc 这块内存，地址可能改变 @realloc
        更新 ob_size，写入结束符
fn-object_dealloc =字节串对象的最后一个引用消失了。
    .code =
        释放这块内存 @free

## The writers

fn-_PyUnicodeWriter_Init = 它准备一个还没有缓冲区的写入器。
    .code =
        所有字段清零 @writer-clear
        min_char = 0x7F
fn-_PyUnicodeWriter_InitWithBuffer = 它让写入器在已有的字符串上接着写。
    .code =
        所有字段清零 @writer-clear
        buffer = 这个字符串
        据此刷新其他字段
        min_length = size
fn-_PyUnicodeWriter_Update = 它从缓冲区的头部抄下写入器要用的信息。
    .code =
        记下它能存的最大字符 # PyUnicode_MAX_CHAR_VALUE
        记下槽位从哪里开始 # PyUnicode_DATA
            紧跟在头部之后 # _PyUnicode_COMPACT_DATA
            旧式字符串除外 # PyUnicode_IS_COMPACT, _PyUnicode_NONCOMPACT_DATA
        记下槽位的宽度和个数 # PyUnicode_KIND, PyUnicode_GET_LENGTH @writer-update
fn-_PyUnicodeWriter_PrepareInternal = 接下来的内容放不下，缓冲区必须调整。
    .code =
        若还没有缓冲区：
            分配一个 @first-buffer
        否则，若不够宽：
            分配一个更宽的 @widen @widen-ahead
            复制已写入的内容
            释放旧的 # Py_SETREF @switch
        否则，若不够长：
            扩容，overallocate 时多留一些 @grow
        刷新写入器的字段
fn-_PyUnicodeWriter_WriteCharInline = 它追加一个字符，必要时先腾出空间。
    .code =
        若字符太宽，或没有空槽位： # _PyUnicodeWriter_Prepare
            腾出空间
        把它写入槽位 pos # PyUnicode_WRITE @store
        pos 加一
fn-_PyUnicodeWriter_WriteStr = 它追加一整个字符串，必要时先腾出空间。
    .code =
        若可能只写这一次：直接借用它 @borrow
        否则：腾出空间，复制过来
        pos 加上它的长度 @store-str @piece-copied
fn-_PyUnicodeWriter_Finish = 它把写入器的缓冲区变成最终的字符串。
    .code =
        从写入器取走缓冲区
        若 pos 为 0：释放它，返回 '' @empty
        若 pos < size：
            收缩到 pos 个槽位 @shrink
        返回它，或相同的共享对象 @full
fn-_PyUnicodeWriter_Dealloc = 它负责失败之后的清理。
    .code =
        丢弃缓冲区 @abandon
fn-_PyBytesWriter_Alloc = 它启动字节写入器，并为预计的输出留好空间。
    .code =
        先使用小缓冲区 @bytes-writer
        预留所需的大小
fn-_PyBytesWriter_Prepare = 它确保字节写入器的空间够用。
    .code =
        算出一共需要多少空间
        若不够：调整大小 @bytes-grow
fn-_PyBytesWriter_Finish = 它把写出的内容变成大小恰好的 `bytes`。
    .code =
        若什么都没写：返回 b'' @empty
        若内容在小缓冲区里：
            复制到新对象
        否则：把对象裁到刚好 @trim @full

## Decoding

fn-PyUnicode_FromEncodedObject = 它从待解码的对象里取出字节。
    .code =
        若没有字节：返回 '' @empty
        解码对象中的数据
fn-PyUnicode_Decode = 它根据编码名选择解码器。
    .code =
        若没有给出名字：用 UTF-8
        规范名字的大小写和连字符
        若是常用编码：直接调用 @shortcut
        否则：查编解码器注册表 @no-shortcut
fn-PyUnicode_DecodeUTF8Stateful = 这是 UTF-8 解码器的公开入口，字面量也都从这里经过。
    .code =
        传入字节、错误处理器，
        以及后面是否还有数据
fn-utf8-guessing = 这就是 UTF-8 解码器。它先指望内容是 ASCII，不行再用写入器。
    .code =
        空串和单个 ASCII 字节直接共享 @empty @decode
        每字节分配一个 ASCII 槽位 @guess
        是 ASCII 就一直复制 @not-ascii
        若已复制完：返回 @all-ascii
        把缓冲区交给写入器 @writer
        直到输入结束：
            运行对应宽度的内层循环 # PyUnicode_IS_ASCII
            字符太宽：加宽后写入
            被截断且还有后续：停下 @held-back
            字节有误： @invalid
                交给错误处理器 @ignore @replace @smuggle
        结束写入器
fn-utf8-scanning = 这就是 UTF-8 解码器。它先查看字节，再分配内存。
    .code =
        空串和单个 ASCII 字节直接共享 @empty @decode
        找到第一个非 ASCII 字节
        若没有：
            分配、复制、返回 @exact @filled
        若可以放心计数：
            计数，猜宽度，分配 @sized
        否则：每字节一个 ASCII 槽位 @uncounted
        若 kind 为 1：复制开头的 ASCII @prefix
        用写入器解码其余部分 @writer
        结束写入器
fn-unicode_decode_utf8_impl = 它反复运行内层循环，处理每一次中断。
    .locals = s = &starts[{ $read }]
    .code =
        直到输入结束：
            运行对应宽度的内层循环 # PyUnicode_IS_ASCII
            字符太宽：加宽后写入
            被截断且还有后续：停下 @held-back
            字节有误： @invalid
                交给错误处理器 @ignore @replace @smuggle
fn-ascii_decode = 只要字节还是 ASCII，它就以最快的速度复制。
    .locals = p = &start[{ $read }]; q = &dest[{ $written }]
    .code =
        若输入按机器字对齐： # _Py_IS_ALIGNED
            对每个完整的 8 字节机器字： # _Py_ALIGN_DOWN
                有最高位为 1：停下 @ascii-word-fails
                8 个一起复制到槽位 # PyUnicode_1BYTE_DATA @ascii-words
            逐个复制 ASCII 字节 @ascii-byte
        否则：先扫描，再复制 @ascii-scan
        返回复制的字节数
fn-find_first_nonascii = 它每次检查八个字节，寻找最高位为 1 的字节。
    .code =
        对每 8 个字节：
            有最高位为 1：返回位置 @scan
        返回总长度：全是 ASCII @scan-ascii
fn-utf8_count_codepoints = 它只数字符个数，既不解码也不校验。
    .code =
        对每 8 个字节：
            数出不是 10xxxxxx 的 @count
fn-utf8-decode = 这是内层循环，每种槽位宽度各编译一份。
    .locals = s = &input[{ $read }]; ch = { $ch }; p = &data[{ $written }]
    .code =
        直到输入结束： @chars
            若是 8 个 ASCII：一起写入 @word
            读出首字节的标记位
            检查后续的字节 # IS_CONTINUATION_BYTE
            把各个位拼成字符
            若太宽：交还调用者 # STRINGLIB_MAX_CHAR @too-wide
            写入下一个槽位 @char
        离开时更新 pos @run
fn-PyUnicode_DecodeASCII = 它解码 ASCII，80 及以上的字节都算错误。
    .code =
        单个 ASCII 字节直接共享 @decode
        每字节分配一个 ASCII 槽位 @guess
        是 ASCII 就一直复制 @not-ascii
        若已复制完：返回 @all-ascii
        把缓冲区交给写入器 @writer
        对剩下的每个字节：
            是 ASCII：写入 @plain
            否则就是有误： @invalid
                交给错误处理器 @ignore @replace @smuggle
        结束写入器
fn-PyUnicode_DecodeLatin1 = 在 Latin-1 中每个字节就是码点本身，不可能出错。
    .code =
        把字节直接当作码点

## Encoding

fn-PyUnicode_AsEncodedString = 它根据编码名选择编码器。
    .code =
        若没有给出名字：用 UTF-8
        规范名字的大小写和连字符
        若是常用编码：直接调用 @shortcut
        否则：查编解码器注册表 @no-shortcut
fn-unicode_encode_utf8 = 它把字符串的 UTF-8 做成 `bytes`。
    .code =
        若已有 UTF-8：直接复制 @cached
        运行对应 kind 的编码器
        结束字节写入器
fn-utf8-encoder = 这是编码循环，每种槽位宽度各编译一份。
    .locals = i = { $read }; ch = { $ch }; p = &output[{ $written }]
    .code =
        按最坏情况预留空间 @reserve @reserve-heap
        对每个字符： @encode-chars
            若是代理码点： @unencodable
                交给错误处理器 @substitute @emitted
            否则：写出 1 到 4 个字节 @encode-char
        返回输出的结束位置 @encoded

## Showing values

fn-sys_displayhook = 交互提示符要显示表达式的值。
    .code =
        不再引用上一个值 _
        写出 repr 和换行
        把这个值记为 _
fn-PyFile_WriteObject = 它把任意对象写入文本文件。
    .code =
        取它的 repr；print 则取 str @untraced
        调用文件的 write 方法
fn-PyObject_Repr = 它向对象的类型要 repr。
    .code =
        调用该类型的 repr 函数 @untraced
fn-unicode_repr = 它按源码中的写法拼出字符串。
    .code =
        测量：哪些字符可以打印？ @measure
        选择 ' 或 "，然后分配
        写入引号、文本和转义 @repr
fn-PyBytes_Repr = 它按源码中的写法拼出字节串。
    .code =
        测量：哪些字节是可打印的 ASCII？ @measure
        选择 ' 或 "，然后分配
        写入 b、引号、文本和转义 @repr
fn-_io_TextIOWrapper_write_impl = 文本文件（比如标准输出）接收文本，传出去的是字节。
    .code =
        用该文件的编解码器编码 @to-terminal @idea
        把字节发送出去 @output
