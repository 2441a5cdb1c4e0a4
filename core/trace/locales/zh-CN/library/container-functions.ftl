fn-container-repr = 它用写入器拼出列表、元组或字典。
    .code =
        如果为空，或位于自身之中：固定的文本
        估计长度，启动写入器 @repr-guess
        写入左括号
        对每个元素： @repr-rest
            写入逗号或冒号 @repr-punctuation
            生成它的 repr，复制进来，再释放 @repr-item
            从 3.14 起，整数的数字直接写入 @repr-digits
        写入右括号，然后收尾
fn-set-repr = 它借助列表拼出集合。
    .code =
        把元素放进列表，取它的 repr @repr-as-list
        切掉 [ 和 ]
        给剩下的部分加上花括号 @repr-formatted
fn-formatted-repr = 它用 C 格式拼出对象。
    .code =
        用各部分的 repr 填入格式 @repr-formatted
fn-PyObject_ASCII = 它生成只含 ASCII 的 repr。
    .code =
        取得 repr
        如果全是 ASCII：直接返回 @repr-is-ascii
        用 backslashreplace 编码 @repr-needs-escapes
        再解码这些字节
fn-PyUnicodeWriter_Create = 它创建一个已带有首个缓冲区的写入器。
    .code =
        按预计的长度腾出空间
        此后都多分配一些
fn-PyUnicodeWriter_WriteRepr = 它追加一个对象的 repr。
    .code =
        如果是 int：写入它的数字
        否则：生成 repr，追加，再释放
