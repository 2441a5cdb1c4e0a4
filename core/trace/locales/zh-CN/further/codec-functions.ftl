## Finding a codec

fn-_PyCodec_InitRegistry = 它在启动时建立编解码器注册表，只做一次。
    .code =
        创建搜索函数列表和缓存 @registry
        注册各个错误处理器
        导入 encodings @encodings
fn-PyCodec_Register = 这就是 `codecs.register`。
    .code =
        检查它是否可调用
        把它加到搜索函数列表末尾 @register @own-registered
fn-find-and-call = 它按名字找到编解码器，然后运行它。
    .code =
        取得编解码器的函数
        调用它
fn-codec_getitem_checked = 它从 `CodecInfo` 中取出编码或解码函数。
    .code =
        查找文本编码
        返回它的某个函数
fn-_PyCodec_LookupTextEncoding = 它查找编解码器，并要求它是在文本和字节之间转换的。
    .code =
        按名字查找
        若不是文本编码：抛出异常 @text-check
        返回 CodecInfo
fn-_PyCodec_Lookup = 这就是注册表：给它名字，它给出编解码器。
    .code =
        规范名字，并将其驻留 @intern
        若缓存里有： @cache-miss
            直接返回 @cache-hit
        依次询问每个搜索函数 @search-path @own-search
        若都不认识：抛出 LookupError @unknown
        缓存结果并返回 @remember
fn-normalizestring = 它生成名字在缓存里所用的键。
    .code =
        逐个规范字符 @letter
        把结果做成 str @tidied
fn-_Py_normalize_encoding = 它把一个名字的各种写法归为一种。
    .code =
        对每个字符： @letter
            保留字母、数字和点号
            其他连续字符换成一个 _
        返回结果 @tidied
fn-encodings-normalize_encoding = 它把名字整理成可以作模块名的形式。
    .code =
        对每个字符： @letter
            保留字母、数字和点号
            其他连续字符换成一个 _
        返回结果 @tidied
fn-encodings-search_function = 它是唯一的搜索函数，用 Python 写成。
    .code =
        若自己的缓存里有：直接回答 @search-cache
        规范名字
        在别名表里查找 @alias
        导入对应模块，或同名模块
        若都不行：缓存 None
        缓存模块给出的 CodecInfo @codec-info
fn-builtin___import__ = 这就是以函数形式调用的 `import`。
    .code =
        找到模块，只运行一次 @import-codec
        或者抛出 ImportError
fn-getcodec = 它从所在 C 扩展的列表里挑出一个编解码器。
    .code =
        找到叫这个名字的结构体
        把它的地址装进胶囊 @capsule
        用胶囊创建编解码器对象
fn-_multibytecodec___create_codec = 它把用 C 写的编解码器包装成 Python 对象。
    .code =
        从胶囊里取出指针
        存进新的 MultibyteCodec @multibyte
fn-call-codec = 它像调用普通 Python 函数那样调用编解码器。
    .code =
        打包参数
        调用编解码器 @untraced
        若失败：注明是哪个编解码器
        返回两个结果中的第一个
fn-args_tuple = 它为编解码器打包参数。
    .code =
        把对象放进元组
        再放入处理器的名字（str）
fn-_PyErr_FormatNote = 它在当前异常的信息下面加一行说明。
    .code =
        拼出文字
        追加到 __notes__ @note

## Codecs other than UTF-8

fn-signature-encode = 这是前面带 BOM 的 UTF-8。
    .code =
        按 UTF-8 编码
        返回 EF BB BF 加上它 @signed
fn-signature-decode = 这是开头可能带 BOM 的 UTF-8。
    .code =
        若 BOM 可能还没到齐：先等着 @empty
        若以 BOM 开头：跳过它 @bom
        其余按 UTF-8 解码
fn-one-byte-string = 它编码为 ASCII 或 Latin-1，能直接复制就直接复制。
    .code =
        若头部表明全都在范围内：复制 @cached
        否则：逐个字符处理
fn-unicode_encode_ucs1 = 它把每个码点写成一个字节，但码点不能超过上限。
    .code =
        每个字符预留一个字节 @output-buffer @small-buffer
        对每个字符： @emitted
            若未超过上限：写出 @emit
            否则就是错误： @unencodable
                交给错误处理器 @substitute
        结束字节写入器
fn-wide-decode = 它解码两字节或四字节的码元。
    .code =
        若未指定字节序：读 BOM @bom
        启动写入器，每码元一个槽位 @empty
        对每个码元： @decoded
            拼合字节，以及代理对 @rule
            若被截断且可能还有后续：停止 @held-back
            若不合法：询问错误处理器 @invalid
            否则：存入字符 @mapped
        结束写入器
fn-wide-encode = 它编码成两字节或四字节的码元。
    .code =
        数出码元个数，准备空间 @output-buffer @small-buffer
        若未指定字节序：写 BOM @bom
        对每个字符： @emitted
            若是代理码点：询问错误处理器 @unencodable
                腾出空间，写入替换内容 @output-grow @substitute
            拆成码元和字节 @rule
            写出 @emit
        收缩结果 @trim @full @empty
fn-escape-encode = 它用反斜杠转义来书写字符串。
    .code =
        若不可能需要转义：直接复制 @cached @empty
        按最长的转义准备空间 @output-buffer @small-buffer
        对每个字符： @emitted
            选用它本身或转义 @rule
            写出 @emit
        收缩结果 @trim @full
fn-page-method = 每个代码页都只是这一行 Python，加一张表。
    .code =
        带着本代码页的表调用 charmap
fn-PyUnicode_DecodeCharmap = 给它一张表，它就能解码任何代码页。
    .code =
        若没有字节：返回 '' @empty
        启动写入器，每字节一个槽位
        逐字节查表
        结束写入器
fn-charmap_decode_string = 它查代码页的表，这张表是一个 256 个字符的字符串。
    .code =
        对每个字节： @decoded
            字符 = 表[字节] @page
            若未定义：询问错误处理器 @invalid
            否则：存入，必要时先加宽 @mapped
fn-_PyUnicode_EncodeCharmap = 给它一张表，它就能编码成任何代码页。
    .code =
        每个字符准备一个字节 @output-buffer @small-buffer @empty
        对每个字符： @emitted
            在表里查找 @page
            若找到：写出对应字节 @emit @output-grow
            否则：处理错误
        收缩结果 @trim @full
fn-charmap_encoding_error = 它处理代码页里没有的字符。
    .code =
        数出连续缺了多少个 @unencodable
        抛出异常，或取得替换内容
        必要时把空间加倍 @output-grow
        经码表转换后写出 @substitute @emitted
fn-incremental = 它解码数据流中的一块。
    .code =
        数据 = 上次留下的 + 这一块 @chunk
        解码其中完整的部分
        留下其余部分 @pending @bom

## CJK codecs

fn-multibytecodec_encode = 它替所有中日韩编码器管理输出。
    .code =
        分配：每字符 2 字节，再加 16 @output-buffer
        运行编解码器自己的循环
            若中途停下：处理后继续 @output-grow
        回到 ASCII 模式 @unshift
        收缩结果 @trim @full @empty
fn-multibytecodec_encerror = 它处理让中日韩编码器停下来的情况。
    .code =
        若字符没有编码： @unencodable
            除 ignore 和 replace 以外：
                创建或更新异常对象 @exception @exception-reused
                抛出它，或询问处理器
            必要时扩容 @output-grow
            把替换内容编码后写出 @substitute @emitted
fn-multibyte-decode = 它替所有中日韩解码器管理写入器。
    .code =
        若没有字节：返回 '' @empty
        启动写入器，暂不分配缓冲区
        运行编解码器自己的循环
            若中途停下：处理后继续
        结束写入器
fn-multibytecodec_decerror = 它处理让中日韩解码器停下来的字节。
    .code =
        若是 ignore：跳过 @ignore
        若是 replace：写入 U+FFFD @replace @store-str
        否则：创建或更新异常对象 @exception @exception-reused
            抛出它，或询问处理器
fn-internal_error_callback = 它确定中日韩编解码器要用哪个错误处理器。
    .code =
        strict、ignore、replace：内置
        其他：把名字存成 str
fn-call_error_callback = 它替中日韩编解码器询问已注册的处理器。
    .code =
        按名字查找处理器
        带着异常调用它
fn-gbk_encode = 这是 GBK 自己的循环，把字符变成字节。
    .code =
        对每个字符： @emitted
            若是 ASCII：原样写出
            先看是不是特例 @special
            行 = 码表[高位字节] # TRYMAP_ENC @map-row
            编码值 = 行[低位字节 − 下界] @map-cell
            最高位 0：GB2312；1：扩展 @rule
            写出两个字节 # OUTBYTE1, OUTBYTE2 @emit @output-grow
fn-gbk_decode = 这是 GBK 自己的循环，把字节变成字符。
    .code =
        直到输入结束： @decoded
            若是 ASCII：存入；否则取两字节 @held-back
            先看是不是特例 @special
            先查 GB2312，再查扩展部分： @rule
                行 = 码表[第一个字节] # TRYMAP_DEC @map-row
                格 = 行[第二个字节 − 下界] @map-cell
            若找到：存入字符 # OUTCHAR @mapped
            否则：停下，报告这个字节 @invalid
fn-cjk-encode = 这是编解码器自己的循环，把字符变成字节。
    .code =
        对每个字符： @emitted
            若是 ASCII：原样写出
            先看是不是特例 @special
            行 = 码表[高位字节] # TRYMAP_ENC @map-row
            编码值 = 行[低位字节 − 下界] @map-cell
            算出字节 @rule @idea
            写出 @emit @output-grow
fn-cjk-decode = 这是编解码器自己的循环，把字节变成字符。
    .code =
        直到输入结束： @decoded
            取出一个字符的字节 @held-back
            先看是不是特例 @special
            算出该查哪里 @rule @idea
            行 = 码表[高位字节] # TRYMAP_DEC @map-row
            格 = 行[低位字节 − 下界] @map-cell
            若找到：存入字符 # OUTCHAR @mapped
            否则：停下，报告这个字节 @invalid

## Error handlers

fn-unicode_decode_call_errorhandler_writer = 它询问已注册的处理器，该用什么代替坏字节。
    .code =
        首次出错时查找处理器
        创建或更新异常对象
        带着异常调用处理器
        若替换内容较长：
            增大 min_length，开启超额分配 @overallocate
        写入替换内容，然后丢弃它
fn-unicode_encode_call_errorhandler = 它询问已注册的处理器，该用什么代替无法编码的字符。
    .code =
        首次出错时查找处理器
        创建或更新异常对象
        带着异常调用处理器
fn-PyCodec_LookupError = 错误处理器都是函数，按名字存放在字典里。
    .code =
        把名字做成 str
        查字典，然后释放这个 str @handler
        若找不到：抛出 LookupError
fn-make-exception = 处理器通过异常对象了解出了什么错。
    .code =
        若还没有异常对象：
            创建一个 @exception
        否则：更新位置和原因 @exception-reused
fn-PyUnicodeDecodeError_Create = 它把 C 的值变成异常要持有的对象。
    .code =
        把编码名做成 str
        把整个输入复制成 bytes
        把原因做成 str
        用它们调用 UnicodeDecodeError
fn-PyCodec_StrictErrors = 这是 `strict` 处理器。
    .code =
        抛出异常 @give-up
fn-raise_encode_exception = 它直接抛出 `UnicodeEncodeError`，不询问任何处理器。
    .code =
        创建或更新异常对象
        抛出它
fn-plain-handler = 这是一个错误处理器：以异常为参数的函数。
    .code =
        从异常中读出是什么出了错
        给出用来代替它的文本 @replacement
        以及从哪里继续
fn-PyCodec_SurrogatePassErrors = 这是 `surrogatepass` 处理器。
    .code =
        若是 UTF 编码中的代理码点：
            就当作普通字符给出结果 @replacement
        否则：抛出异常 @give-up
fn-PyCodec_SurrogateEscapeErrors = 这是 `surrogateescape` 处理器。
    .code =
        若是 80–FF 或 U+DC80–U+DCFF：
            就以对应的另一方作为结果 @replacement
        否则：抛出异常 @give-up
fn-backslashreplace = 这是 `backslashreplace` 处理器。
    .code =
        为转义序列分配空间
        逐个写成 \x、\u 或 \U @replacement
