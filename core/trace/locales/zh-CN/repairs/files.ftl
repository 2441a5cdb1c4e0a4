diagnosis-accepts = `{ $name }`
    .escapes = `{ $name }`，杂散字节显示为转义序列
    .strays = `{ $name }`，杂散字节按 `{ $strays }` 读
diagnosis-fails = `{ $name }` 停在位置 { $position } 的字节 { $byte }：{ $reason }
diagnosis-binary = **这不是文本。**它的开头符合这种文件格式：{ $format }。请按字节读取，或使用处理该格式的库。
diagnosis-bytes-ascii = **这些字节全是 ASCII**，在常用的编码里读起来都一样。
diagnosis-bytes-shifts = **这些字节是 `{ $name }`**，这种编码在 ASCII 和其他字符之间来回切换。
diagnosis-bytes-marked = **这些字节以 BOM 开头，表明它们是 `{ $name }`。**
diagnosis-bytes-utf-8 = **这些字节是合法的 UTF-8**，这很少是巧合。
diagnosis-bytes = { $confidence ->
        [sure] **这些字节是 `{ $name }`。**别的读法都差得很远。
        [likely] **这些字节最可能是 `{ $name }`。**
        [choice] **仅凭这些字节无法确定编码。**前几种读法的可能性差不多。
       *[unknown] **无法确定这些字节的编码。**没有哪种读法像自然语言，它们也可能根本不是文本。
    }
diagnosis-bytes-guess = 字节不会记录自己的编码，而很多编解码器几乎什么都接受。下面的读法按“像不像自然语言”排序，请选择读得通的那一个。
diagnosis-bytes-lines = 整个文件都已读过。每种读法只显示最能区分它们的几行：第 { $lines } 行。
diagnosis-bytes-damaged = { $confidence ->
        [sure] **这是 `{ $name }`，第 { $lines } 行有损坏。**
       *[likely] **这最可能是 `{ $name }`，第 { $lines } 行有损坏。**
    }
    .why = 换成别的编码会把其余内容全变成乱码。下面的代码读出所有完好的部分，并把杂散字节保留为转义序列。
diagnosis-bytes-strays = { $confidence ->
        [choice] 杂散字节是用另一种编码写的，也许是 `{ $name }`：{ $words }。选择相应的读法可以把它们一并修复。
       *[likely] 杂散字节很可能是 `{ $name }`：{ $words }。选择这种读法可以把它们一并修复。
    }
    .unknown = 杂散字节在常用的编码里都不像文本。
diagnosis-bytes-cut = 杂散字节是被从中间截断的字符，原因多是长度限制或下载未完成。根本的办法是取回其余部分。
diagnosis-saved-so = 字节本身是合法的 `{ $name }`。文本在保存之前就已经是这样了。
    .partly = **其中有些文本在保存之前就已是乱码。**第二种读法修复了它们。
    .wrapped = 其中有些文本写成了转义序列或实体。第二种读法把它们还原了。
