## Reading a source file

step-file = **Python 打开脚本文件**，里面有 { $count } 个字节。
    .why = 文件并不记录自己是用什么编码保存的。Python 从不猜测，只看 BOM、编码声明，或者用默认值。
    .mark = 文件
step-check-bom = { $verdict ->
        [found] **文件以 EF BB BF 开头**，这是 UTF-8 的 BOM。
        [utf-16] **文件以 UTF-16 的 BOM 开头，但 Python 不认它。**
       *[absent] **文件开头没有 BOM。**
    }
    .why = { $verdict ->
        [found] BOM（字节序标记）是某些编辑器写在最前面的签名。它会被跳过，效果等同于声明了 UTF-8。
        [utf-16] 源文件里的 ASCII 必须保持原样，编码声明才读得出来。这两个字节会被当成第 1 行的开头。
       *[absent] BOM（字节序标记）是签名 EF BB BF，某些编辑器把它写在最前面，表示 UTF-8。
    }
step-read-line = **原样读入第 { $line } 行**：共 { $count } 个字节，不做解码。
    .why = { $ending ->
        [crlf] 行尾的 0D 0A 会变成一个 0A，所以 Windows 上保存的文件读起来和别的一样。
        [cr] 行尾单独的 0D 会变成 0A。
       *[lf] 把源代码切分成单词的是词法分析器，它处理的是字节。Python 自身的语法全是 ASCII。
    }
step-no-cookie = { $verdict ->
        [next] **第 1 行没有声明编码**，不过它不是代码，第 2 行还有机会。
        [code] **第 { $line } 行已经是代码了，所以没有编码声明。**
       *[last] **第 2 行也没有声明编码**，查找到此为止。
    }
    .why = 编码声明是写在第 1 或第 2 行的注释，比如 `# coding: gbk`。{ $default ->
        [bom] BOM 已经表明是 UTF-8。
        [ascii] 没有声明时，Python 2 只允许 ASCII。
       *[utf8] 没有声明时，Python 3 把文件当作 UTF-8。
    }
step-cookie = { $verdict ->
        [raw] **文件声明的编码是 `{ $name }`**，读它不需要编解码器。
        [conflict] **文件声明的是 `{ $name }`，BOM 却说是 `utf-8`。**
       *[codec] **文件声明的编码是 `{ $name }`**，剩下的内容得交给编解码器来读。
    }
    .why = { $verdict ->
        [raw] 各行仍按原始字节读入。声明只是一种说法，并不会改变文件实际的保存方式。
        [conflict] 两个名字是按文本比较的，所以连少了连字符的 `utf8` 都算不一致。
       *[codec] 词法分析器要的是 UTF-8，所以不管实际怎么保存的，这些字节都会按 `{ $normal }` 解码。
    }
    .mark = 声明
step-late-cookie = **第 { $line } 行写了 `{ $name }`，但已经太晚了。**
    .why = 声明只有写在第 1 行，或者写在注释或空行之后的第 2 行才算数。在这里它只是普通注释。
step-check-line = { $verdict ->
        [ascii] **第 { $line } 行全是 ASCII**，检查通过。
        [utf8] **第 { $line } 行符合 UTF-8 的格式**，检查通过。
        [declared] **第 { $line } 行按声明的编码是合法的**，检查通过。
       *[unchecked] **第 { $line } 行完全不做检查。**
    }
    .why = { $verdict ->
        [ascii] 没有声明时，Python 2 拒绝任何 80 及以上的字节，注释里的也不行。
        [utf8] 没有声明时，每一行都要检查，注释也不例外。
        [declared] 从 3.14 起，有声明也照样检查。
       *[unchecked] 有了声明就不再检查。错误的字节只有在字面量需要解码时才会暴露。
    }
step-bad-source = { $rule ->
        [ascii] **第 { $line } 行的 { $byte } 不是 ASCII。**
        [utf8] **第 { $line } 行从 { $byte } 起不是合法的 UTF-8。**
       *[null] **第 { $line } 行有一个零字节。**
    }
    .why = { $rule ->
        [ascii] 没有任何信息说明它的含义，Python 2 也不会去猜。请声明文件实际保存时用的编码。
        [utf8] 可见文件是用别的编码保存的。请改存为 UTF-8，或者声明它实际的编码。
       *[null] 源代码里不允许有零字节，而 UTF-16 的每个 ASCII 字符旁边都有一个。
    }
    .mark = 坏字节
step-attach = **`{ $name }` 编解码器接手读取。**
    .why = 它是从编解码器注册表里找到的。{ $amount ->
        [chunk] 它从本行行尾起，每次解码 8192 个字节，报错的位置也从那里算起。
        [line] 它每次解码一行，所以报错的位置从该行行首算起。
       *[piece] 它每次解码 72 个或更多字节，报错的位置从那一段的开头算起。
    }
step-recoded = **第 { $line } 行先按 `{ $name }` 解码，再编码成** { $count } 个字节的 UTF-8。
    .why = 每一行都这样交给词法分析器。如果这些不是你输入的字符，那就是声明写错了。
    .mark = 转码
step-file-read = **文件读完了**，共 { $lines } 行。
    .why = 字面量此时还只是源代码里的字节，接下来由编译器把它们变成对象。
step-unrun = { $verdict ->
        [accepted] **Python 能接受这个文件的字节**，跟踪到此为止。
       *[doubtful] **文件能读入，但其中有个字符串看起来有问题**，跟踪到此为止。
    }
    .why = strscope 运行不了这个程序，所以其余内容都没有检查。原因见程序下方的说明。
exhibit-reading = 词法分析器掌握的信息
row-bom = BOM
row-cookie = 声明的编码
row-way = 读取方式
row-check = 对本行的检查
row-recoded = 文件 → UTF-8
item-none = 没有
item-undecided = 尚未决定
item-raw = 原始字节
item-by-codec = 经过编解码器
item-ascii = 只允许 ASCII
item-utf8 = 必须是 UTF-8
item-declared = 必须符合声明
item-unchecked = 不检查
item-no-null = 不许有零字节

## Data files

step-open = { $verdict ->
        [given] **`open` 按程序的要求，把 `{ $name }` 当作 `{ $encoding }`。**
        [locale] **没有指定编码，于是 `open` 采用区域设置的编码：`{ $encoding }`。**
        [utf8-mode] **没有指定编码，于是 `open` 采用 UTF-8。**
       *[binary] **`{ $name }` 按原始字节打开。**
    }
    .why = { $verdict ->
        [given] 文件里只有字节，没有任何东西说明它们的含义。写明编码，程序在哪里运行都一样。
        [locale] 这是电脑的设置，与文件本身无关。在 Windows 上它是某个代码页。从 3.15 起，默认编码是 UTF-8。
        [utf8-mode] UTF-8 模式已开启（3.15 起默认如此），所以不参考区域设置。不开启时，这一行用的是区域设置的编码。
        [python2] Python 2 的 `open` 从不解码，读到的是由字节组成的 `str`。
       *[binary] 模式里的 `b` 表示不经过任何编解码器。
    }
    .mark = 打开
step-file-bytes = **从文件读到 { $count } 个字节**，记作 { $block }。
    .why = 读文本就是先读字节、再解码，这里用的是 `{ $encoding }`。
    .mark = 读取
step-newlines = **每个 `\r\n` 或 `\r` 都变成 `\n`**，结果是 { $block }。
    .why = 除非指定了 `newline=`，文本模式会把各种系统的换行统一起来。
step-file-write = **向 `{ $name }` 写入 { $count } 个字节。**
    .why = { $count ->
        [0] 没有内容可写。
       *[other] 它们是 { $bytes }。文件不会记录这些字节的编码。
    }
    .mark = 写入
step-close = **文件已关闭。**
    .why = 写入的内容现在可以被下一次 `open` 读到了。`with` 会在语句块结束时自动关闭文件。
