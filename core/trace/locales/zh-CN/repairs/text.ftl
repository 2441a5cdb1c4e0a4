## Healthy text

diagnosis-ascii = **这是纯 ASCII**，在常用的编码里读起来都一样，不需要修复。
diagnosis-healthy = { $confidence ->
        [sure] **这段文字是正常的。**常见的编码混淆都解释不了它。
        [likely] **这段文字很可能是正常的。**常见的编码混淆都解释不了它。
        [choice] **这段文字也许是正常的**，但太短，无法确定。如果读不通，可能是下面的某一种。
       *[unknown] **无法判断这是不是乱码。**它不像 strscope 认识的任何语言，也找不到更通顺的修复。多提供一些文字或原始文件，也许能判断。
    }
diagnosis-invisible = **这不是乱码，但其中有看不见的字符**：{ $names }。
    .why = 它们多来自网页、电子表格和文字处理软件，会让 `==`、`int()` 和字典的键在看似正确的文本上出错。下面的代码删掉它们，并把特殊空格换成普通空格。
diagnosis-decomposed = **这不是乱码，但它是分解形式（NFD）。**有些字母被写成了基本字符加一个单独的附加符号。
    .why = 它有 { $count } 个码位，而常用的 NFC 形式只有 { $fewer } 个。两者看起来一样，却不相等。macOS 的文件名常是分解形式。比较之前请先规范化。
diagnosis-as-it-looks = 与看起来一致的文本

## Garbled text

diagnosis-garbled = { $confidence ->
        [sure] **这是乱码，可以修复。**原文是：{ $text }
        [likely] **这是乱码，可以修复。**原文最可能是：{ $text }
        [choice] **这可能是乱码，但证据不足以下定论。**请选择读得通的那一种，或者多粘贴一些文字。
       *[unknown] **这看起来是乱码，但无法确定原文。**下面的读法都不太像自然语言。多提供一些文字或原始文件，也许能判断。
    }
    .why = 它的字节被用错误的编码解码了，但没有丢失。下面的代码可以还原。根本的办法是在最初读取文本的地方写明正确的编码。
diagnosis-partial = 这段文字只有一部分是乱码，所以无法用同一组 `encode`、`decode` 整体修复。
diagnosis-guessed = 有些字节在途中被丢掉或改动了。**这些字符是根据上下文补回的，请核对：**{ $guesses }
diagnosis-by-pieces = 下面的代码逐一替换这段文字里的乱码，不适用于别的文本。根本的办法是在最初读取文本的地方写明正确的编码。
diagnosis-no-line = 这种修复无法用简短的代码完成，请从这里复制或保存文本。根本的办法是在最初读取文本的地方写明正确的编码。
diagnosis-misread = `{ $source }` 被当成了 `{ $assumed }`
diagnosis-then = ；之后{" "}
diagnosis-wrapped = { $confidence ->
        [sure] **这段文字被转写成了 ASCII，没有丢失。**原文是：{ $text }
       *[likely] **这段文字被转写成了 ASCII。**原文最可能是：{ $text }
    }
    .why = 在只能安全传递 ASCII 的地方，程序会这样写。读取的一方应当把它还原，就像下面的代码那样。
    .mail = 被写成了邮件头
    .json = 被写成了带转义的 JSON
    .escapes = 被写成了转义序列，就像 `repr` 和 `ascii` 那样
    .entities = 被写成了 HTML 实体
    .percent = 被做了百分号编码，就像网址那样
    .quoted-printable = 被写成了邮件用的 quoted-printable
    .codec = 被编码成 `{ $name }`，却没有解码

## Losses

diagnosis-lost = **这段文字有一部分已经丢失，无法恢复。**每个 `{ $scar }` 都表示解码器在那里丢掉了字节。
    .why = 丢失之处用替换字符 U+FFFD 标出，它不管替换的是什么，样子都一样。请找回原始的文件或字节，再交给 strscope。
diagnosis-lost-twice = **这段文字有一部分已经丢失，无法恢复。**`{ $scar }` 是替换字符存成 UTF-8 之后又被读错的样子。
diagnosis-partly-lost = **这是乱码，而且有一部分已经丢失，无法恢复。**剩下的部分最可能是：{ $text }
diagnosis-questions = { $confidence ->
        [sure] **这些问号代表已经丢失的字符，无法恢复。**
       *[likely] **这些问号很可能代表已经丢失的字符，无法恢复。**
    }
    .why = 编码器把目标编码里没有的字符都写成了 `?`。Windows 控制台、`latin1` 的数据库字段、Excel 的普通 CSV 和 `errors='replace'` 都会这样。请找回原文，再用 UTF-8 写出。
diagnosis-lost-example = 这种丢失是怎样发生的
