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
        释放这些槽位 @scratch-freed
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
            复制到放得下的最窄字符串里
        返回所有片段
