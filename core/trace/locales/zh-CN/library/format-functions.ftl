fn-PyObject_Format = 它为 `format` 或某个字段格式化一个值。
    .code =
        若是 str 且没有格式说明：原样返回 @format-same
        若是 int 且没有格式说明：返回它的 str
        调用该值的 __format__ @untraced @computed
fn-build_string = 它用写入器填好 `str.format` 的模板。
    .code =
        启动一个会多分配的写入器
        min_length = 模板长度 + 100 @format-start
        写入文字和字段
        结束写入器
fn-do_markup = 它逐段处理模板。
    .code =
        对每段文字及其后的字段： @format-rest
            最后一次写入之前：不再多分配
            写入文字
            写入字段
fn-output_markup = 它找到字段的值，再交给别的函数写入。
    .code =
        查找参数，以及 .name 或 [key] @format-field @computed
        执行 !r、!s 或 !a @untraced
        填好格式说明里嵌套的字段
        写入这个值
fn-render_field = 它把一个值写进写入器。
    .code =
        若是 str、int 或 float：
            由它的类型直接写入
        否则：先格式化成字符串，再复制
fn-pad-text = 它写入字段的文本，并做截断和填充。
    .code =
        若无需改动：整个写入
        按宽度腾出空间
        写入填充字符和文本 @format-padded
fn-lay-out-number = 它按格式说明写入一个数字。
    .code =
        若没有宽度、正号和分组：直接写入
        先单独拼成字符串
        写入填充、符号、数字和分隔符 @format-padded
        释放那个字符串
fn-PyUnicode_Format = 这就是字符串的 `%`，它用写入器填好模板。
    .code =
        启动一个会多分配的写入器
        min_length = 模板长度 + 100 @format-start
        对每段文字或每个 % 占位符： @format-rest
            最后一次写入之前：不再多分配
            写入它
        结束写入器
fn-unicode_format_arg = 它写入一个 `%` 占位符。
    .code =
        若是 %%：写入一个 %
        读取键、标志、宽度和精度 @computed
        取下一个值 @format-field
        若是不带修饰的数字：直接写入
        否则：做成字符串，写入，再释放 @untraced
fn-_PyUnicode_FormatLong = 它为 `%` 把整数单独拼成字符串。
    .code =
        拼出整数，带上 0x 或 0o
        跳过前缀，或改成大写 @numeral-edited
        若位数不够：复制到一串零之后 @numeral-zeros
        若位置变了：另建一个字符串
fn-optimize_format = 它把简单的 `%` 改写成 f-string。
    .code =
        在每个 %s、%r 和 %a 处切开模板
        若还有别的占位符：保持原样
        把每个值做成一个字段 @format-rewritten
fn-spell-integer = 它拼出一个整数。
    .code =
        算出各位数字，数出位数
        若给了写入器：直接写进去 @format-number
        否则：为它们分配一个字符串 @numeral
fn-float_repr = 它用足以区分的最少位数拼出浮点数。
    .code =
        在 C 缓冲区里算出各位数字
        把它们做成字符串
fn-_PyUnicodeWriter_WriteSubstring = 它追加字符串的一部分。
    .code =
        若这部分就是全部：整个追加
        按其中最宽的字符腾出空间
        复制过来 @format-literal
fn-_PyUnicodeWriter_WriteASCIIString = 它追加 C 缓冲区里的 ASCII 文本。
    .code =
        若可能只写这一次：
            做成字符串，直接借用 @borrow
        否则：腾出空间，复制过来 @format-number
