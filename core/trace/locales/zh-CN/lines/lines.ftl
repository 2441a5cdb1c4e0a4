## What a line has done

lines-raised = **`{ $name }`**：{ $text }
lines-printed = **打印出** `{ $text }`
lines-blank = **打印出一个空行。**
lines-bound = **`{ $name }` 现在是** `{ $text }`
lines-value = **结果是** `{ $text }`
lines-ran = **第 { $line } 行运行完了。**
lines-abridged = **这条语句剩下的部分运行完了。**
    .why = 它运行的行太多，无法逐行停留。下面的名字是它结束时的样子。

## Why

lines-plain = 点“看看内部”，可以看到 Python 是怎么做到的。
lines-aside = 这一行还用到了 `{ $class }` { $number }。
lines-container = 这个 `{ $class }` 有 { $count } 项。它存的是指向字符串的箭头，而不是字符串的副本。
    .plain = 这个 `{ $class }` 有 { $count } 项。
lines-error = 标出的就是出错的地方：从 `e.start`（{ $start }）到 `e.end`（{ $end }）之前。
lines-same = 两者{ $unit ->
        [byte] 每个字节
       *[other] 每个字符
    }都相同。
lines-differs = 它们从下标 { $start } 开始不同。Python 比较的是{ $unit ->
        [byte] 字节的数值
       *[other] 码点，而不是看上去的样子
    }。
lines-outlasts = 下标 { $start } 之前都相同，而其中一个到这里就结束了。
lines-found = 找到了，从下标 { $start } 开始。
lines-not-found = 第一个里面没有第二个。
lines-bytes = 它有 { $count } 个字节。字节只是 0 到 255 的数，并不说明自己代表什么文字。
lines-long = 它有 { $count } 个码点，这里只显示开头。
lines-empty = 空字符串没有字符，但仍然是内存里的一个对象。
lines-surrogate = 它含有代理码点：这种码点单独不成字符，UTF-8 也不允许它出现。
lines-joined = 你看到 { $seen } 个字符，Python 却数出 { $count } 个码点，因为几个码点可以合成一个字符。用 UTF-8 要 { $bytes } 字节。
lines-wide = 它有 { $count } 个字符，用 UTF-8 却要 { $bytes } 字节，因为只有 ASCII 才放得进一个字节。
lines-ascii = 它有 { $count } 个 ASCII 字符，在 UTF-8 里各占一个字节。

## The picture

look-inside = 看看内部 →
lines-row-seen = 你看到的
lines-row-spelled = 写作
lines-row-points = 码点
lines-row-bytes = 字节
lines-row-utf8 = UTF-8
lines-rows = 从上到下：你看到的、码点、UTF-8
lines-text-size = { $count } 个码点
lines-bytes-size = { $count } 个字节
lines-in-memory = 占内存 { $size } 字节
lines-items = { $count } 项
lines-module = 名字
lines-function = { $name }() 内部
lines-more = 另有 { $count } 个
lines-nothing = 还没有可显示的变量。
