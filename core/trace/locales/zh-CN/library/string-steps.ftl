## Stripping

step-method = **类型的方法表把 `{ $name }` 对应到 C 函数 `{ $function }`。**
    .why = 内置方法就是 C 数组里的一个条目。三个 strip 方法走的是同一段代码，区别只是处理哪一端。
step-mask-bit = **{ $ch } 点亮掩码的第 { $bit } 位。**
    .why = 它的码点是 { $code }，除以 64 余 { $bit }。
step-mask = **参数被当作一个字符集合**，它点亮了掩码 64 位中的 { $count } 位。
    .why = 字符的先后顺序无关紧要。每个字符点亮“码点除以 64 的余数”那一位，这样其他大多数字符一眼就能排除。
    .mark = 掩码
step-probe = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }{ $verdict ->
        [clear] **{ $ch } 落在第 { $bit } 位，这一位没亮**：这一端到此为止。
       *[set] **下标 { $index } 处的 { $ch } 落在第 { $bit } 位，这一位是亮的。**
    }
    .why = { $verdict ->
        [clear] 如果它在参数里，这一位早就被它点亮了。所以它肯定不在，用不着搜索。
       *[set] 这只说明“可能在”：许多字符共用同一位。还得到参数里搜索一遍。
    }
step-find-char = { $verdict ->
        [found] **搜索找到了 { $ch }**，在参数的下标 { $index } 处。
       *[absent] **在参数里没有搜到 { $ch }。**
    }
    .why = { $method ->
        [too-wide] 参数的槽位根本放不下它，所以不可能在里面。
        [loop] 要看的字符不超过 { $cut_off } 个，普通的循环最快。
        [memchr] 字符超过 { $cut_off } 个，调用 C 库的快速查找 `memchr` 更划算。
        [zero] 它的低位字节是 0，而宽槽位里到处是 0，`memchr` 帮不上忙，只好用普通循环。
        [always-loop] Python 2 在这里总是用普通的循环。
       *[low-byte] 字符超过 { $cut_off } 个，先用 `memchr` 找它的低位字节，找到后再核对整个字符。
    }
step-stripped = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }**下标 { $index } 处的 { $ch } 在参数里**，去掉。
    .why = 第 { $bit } 位是亮的，搜索参数也证实了。只要在参数里出现过就算，不管在什么位置。
step-false-positive = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }**{ $ch } 被掩码误报**：保留它，这一端到此为止。
    .why = 第 { $bit } 位是亮的，但点亮它的是 { $other }。搜索会查明真相，所以误报只是多花点时间。
    .mark = 误报
step-blank = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }{ $verdict ->
        [goes] **下标 { $index } 处的 { $ch } 是空白**，去掉。
       *[stays] **{ $ch } 不是空白**：它留下，这一端到此为止。
    }
    .why = { $table ->
        [ascii] 字符串是 ASCII，查一张 128 项的表就行，其中 10 项是空白。
        [unicode] 算作空白的字符恰好有 29 个。不换行空格 U+00A0 算；零宽空格 U+200B 虽然看不见，却不算。
        [older] 在 Python 2 里有 30 个字符算作空白。不换行空格 U+00A0 算，零宽空格 U+200B 不算。
       *[bytes] 字节没有编码可言，所以只有这六个算空白。
    }
step-byte-probe = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }{ $verdict ->
        [goes] **偏移 { $index } 处的 { $byte } 在参数里**，去掉。
       *[stays] **{ $byte } 不在参数里**：它留下，这一端到此为止。
    }
    .why = 参数是一个字节集合。字节串不用掩码，每次都用 `memchr` 搜索参数。
step-strip-rest = { $side ->
        [left] 从左边看，
       *[right] 从右边看，
    }**照此又去掉 { $count } 个。**
    .why = 很长的重复过程合并成了一步。
step-affix = { $extra ->
        [0] **这次只去掉了参数的那 { $meant } 个**，纯属巧合。
       *[other] **一共去掉了 { $count } 个，不止参数的那 { $meant } 个。**
    }
    .why = 参数是一个字符集合，而不是一段文本。要把这段文本原样去掉一次，应该用 `{ $method }`。

## Sharing

step-is = { $verdict ->
        [same] **`{ $operator }` 的结果是 `{ $value }`**：两边是同一个对象 { $left }。
        [equal] **`{ $operator }` 的结果是 `{ $value }`**：{ $left } 和 { $right } 相等，却是两个对象。
       *[different] **`{ $operator }` 的结果是 `{ $value }`**：{ $left } 和 { $right } 是两个对象。
    }
    .why = `is` 比较的是地址，从来不看内容。比较内容要用 `==`。
    .mark = is
step-id = **{ $block } 的 `id` 就是它的地址** { $hex }，即 { $address }。
    .why = 这里的地址是虚构的，而且不会重复使用。真实的地址在对象释放后可能被再次使用。
step-refcount = { $verdict ->
        [immortal] **{ $block } 是永生对象**，它的计数显示为 { $count }。
       *[counted] **{ $block } 有 { $count } 个引用。**
    }
    .why = { $verdict ->
        [immortal] 从 3.12 起，和解释器同寿的对象有一个固定的巨大计数，永远不变。
       *[counted] 指向它的每个名字算一个，这次调用的参数通常也算一个。其余的来自列表、元组，以及字面量所在的代码。
    }
