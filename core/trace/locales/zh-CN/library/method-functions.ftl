fn-ascii_upper_or_lower = 改变 ASCII 文本的大小写。
    .code =
        新建一个等长的字符串
        写入每个字符的新大小写 @recased-ascii
fn-case_operation = 改变任意文本的大小写。
    .code =
        为每个字符分配三个槽位 @scratch
        对每个字符：
            写入它变成的字符 @recased @recased-rest
        新建一个刚好放得下的字符串
        把槽位复制进去 @from-scratch
        释放这些槽位
fn-replace = 生成一个副本，把一部分换成另一部分。
    .code =
        数清匹配的次数
        按原文和新片段的宽度新建字符串
        复制原文，匹配处换成新片段 @replaced
        如果最宽的字符没了，就收窄
fn-unicode_adjust_maxchar = 让字符串使用放得下的最窄布局。
    .code =
        找出最宽的字符
        如果更窄的槽位就够用：
            复制到这样的字符串里 @narrowed
            释放宽的那个
fn-pad = 生成一个更长的副本，两端用字符填充。
    .code =
        新建一个放得下原文和填充字符的字符串
        写入填充字符和原文 @padded-copy
fn-unicode_expandtabs_impl = 生成一个副本，把制表符换成空格。
    .code =
        数列数
        按这个长度新建字符串
        写入原文，用空格补到每个制表位 @tabs-expanded
fn-_PyUnicode_TranslateCharmap = 把每个字符按表转换。
    .code =
        先假设结果是等长的 ASCII
        对每个字符：
            查表
            放不下就先腾出位置
            写入结果 @translated
        完成字符串
fn-in-parts = 把字符串切成几段。
    .code =
        对每一段：
            找到它的结尾 @part
            复制到放得下的最窄字符串里 @empty
        返回所有片段
fn-unicode_askind = 把字符串的字符复制到更宽的槽位里。
    .code =
        分配一个这种槽位的数组
        把每个字符复制进去 @widened
fn-PyMem_Free = 把一个内存块还给分配器。
    .code =
        释放这个块 @scratch-freed
fn-nfd_nfkd = 把每个字符拆成几个部分。
    .code =
        分配一个临时数组，多留十个槽位
        写入每个字符的各部分，不够就扩容 @decomposed
        新建一个刚好放得下的字符串 @from-scratch
        释放数组
        把组合符号按标准顺序排好
fn-nfc_nfkc = 只要 Unicode 里有对应的字符，就把字母和它的符号合成一个。
    .code =
        先把文本拆开
        按这个长度分配一个临时数组
        写入每个字母，能合并的就合并 @composed
        若有合并：新建一个刚好放得下的字符串 @from-scratch
        释放数组
fn-_PyIncrementalNewlineDecoder_decode = 把各种行尾都换成 `\n`。
    .code =
        按文本长度分配一个临时数组
        复制文本，把 \r 和 \r\n 换成 \n @line-ends-unified
        用它新建字符串，再释放数组
fn-remake-bytes = 生成 `bytes` 的一个改动过的副本。
    .code =
        算出长度，或者最大可能的长度
        按这个长度分配一个 bytes 对象
        把结果写进去 @bytes-remade
        若结果更短：缩小它 @trim @empty
fn-_PyBytes_FormatEx = 这就是 `bytes` 的 `%`，它用字节写入器填好模板。
    .code =
        按模板的字节数预留空间
        对每段文字或每个 % 占位符： @format-rest
            取下一个值 @format-field @computed @untraced
            占位符已有 2 个字节，不够再预留
            写入它 @bytes-formatted
        结束写入器
fn-PyByteArray_Resize = 为 `bytearray` 的新长度找空间。
    .code =
        若放得下，且用掉了一半空间：直接返回
        若只是小幅增长：多要八分之一
        否则：只要刚好够用的
        分配或重新分配缓冲区 @malloc @realloc @array-room
