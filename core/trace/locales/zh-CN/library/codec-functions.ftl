fn-iso2022_encode = 它把文本编码成 7 位字节，并随时切换字符集。
    .code =
        对每个字符： @emitted
            找一个含有它的字符集 @map-row @map-cell @special @rule
            若当前是别的字符集：写转义序列 @idea
            写出它的编码 @emit @output-grow
fn-iso2022_decode = 它按上一个转义序列指定的字符集来解码字节。
    .code =
        直到输入结束： @decoded @held-back
            若是转义序列：切换字符集 @idea
            否则：查当前字符集 @map-row @map-cell @special @rule
            若找到：存入字符 @mapped
            否则：停下，报告这些字节 @invalid
fn-encoder_encode_stateful = 它编码流的一部分，并把状态留给下一部分。
    .code =
        把留下的文本接在前面
        从保存的状态开始编码
        留下可能还要组合的字符 @held-text
fn-_PyUnicode_EncodeUTF7 = 它把 ASCII 以外的字符写成 base64。
    .code =
        每个字符分配 8 字节 @output-buffer @small-buffer
        对每一段字符： @emitted
            若是 ASCII：原样复制
            否则：写 +，再写数字 @idea
        截去多余的部分 @trim @full @empty
fn-PyUnicode_DecodeUTF7Stateful = 它读取 ASCII，以及以 `+` 开头的 base64 片段。
    .code =
        直到输入结束： @held-back
            若是 +：读数字，每 16 位一个单元 @idea
            存入字符 @untraced @empty
            若有错：询问错误处理器 @invalid @exception @exception-reused
fn-punycode-encode = 它用字母、数字和连字符写出任意文本。
    .code =
        写出 ASCII 部分和连字符
        对其余字符，从码点最小的开始：
            写出它和上一个的距离 @idea
fn-punycode-decode = 它把其余字符放回 ASCII 部分里。
    .code =
        取最后一个连字符之前的部分
        对其后的每个数：
            插入它表示的字符 @idea
fn-idna-encode = 它把域名转成域名服务器能接受的 ASCII。
    .code =
        在点号处切开域名
        整理每个标签，再写成 ASCII @idea
        再把它们连起来 @untraced
fn-idna-decode = 它把域名还原成给人读的形式。
    .code =
        在点号处切开域名
        解码以 xn-- 开头的标签 @idea
        检查它能否原样编码回去
        再把它们连起来 @untraced
fn-transform = 这个编解码器不在文本和字节之间转换：结果和输入是同一类东西。
    .code =
        对输入的每一段：
            换一种写法 @idea
        返回全部结果 @untraced
fn-encode_code_page_strict = 它请 Windows 一次编码整段文本。
    .code =
        取得文本的 UTF-16 形式 @free
        请求对应的字节 # WideCharToMultiByte @idea
        分配这么多字节 @output-buffer
        让 Windows 写入 @emitted @trim @full @empty
fn-encode_code_page_errors = Windows 遇到了无法编码的字符，于是改为逐个字符处理。
    .code =
        若是 strict：抛出异常 @exception
        每个字符分配 4 字节 @output-buffer @small-buffer
        对每个字符： @emitted
            向 Windows 请求它的字节 @idea
            若没有：询问错误处理器 @unencodable @substitute @output-grow
        截去多余的部分 @trim @full @empty
fn-decode_code_page_stateful = 它请 Windows 解码这些字节。
    .code =
        请求 UTF-16 # MultiByteToWideChar @idea @to-wide
        若失败：逐个字节处理
        用它创建 str @untraced @empty
fn-PyUnicode_AsWideCharString = 它把字符串复制成系统要求的形式。
    .code =
        分配 wchar_t 数组
        复制每个字符或它的代理对 @to-wide
fn-_io__WindowsConsoleIO_write_impl = 输出到 Windows 控制台时，由它代替文件。
    .code =
        把 UTF-8 转成 UTF-16
        交给控制台 # WriteConsoleW @to-console
