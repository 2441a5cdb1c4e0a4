## StringIO

fn-_io_StringIO___init___impl = 它初始化一个 `StringIO`。
    .code =
        建一个还没有文本的数组
        若没有初始文本：开始收集 @new-string-io
        若有：写入它 @untraced
fn-write_str = 它把字符串写进 `StringIO`。
    .code =
        若正在收集，且位于末尾：
            收集它，然后返回
        停止收集
        让数组足够长
        把字符串复制进去 @array-filled
fn-make_intermediate = 它把收集到的全部内容作为一个字符串给出。
    .code =
        结束已收集的内容
        以该字符串为起点重新开始 @gathering-goes-on
        返回它
fn-realize = 它把 `StringIO` 的文本搬到数组里。
    .code =
        停止收集 @gathering-ends
        结束已收集的内容
        让数组足够长
        把字符串复制进去 @array-filled
        丢弃该字符串
fn-resize-array = 它让 `StringIO` 的数组与文本的长度相称。
    .code =
        若放得下且用了一半以上：返回
        若只差一点：多留八分之一
        realloc 它 @array-resized
fn-_PyAccu_Accumulate = 它保留一个字符串，留待以后连接。
    .code =
        把它追加到列表 @piece-kept
        若已有 100,000 个：连接它们
