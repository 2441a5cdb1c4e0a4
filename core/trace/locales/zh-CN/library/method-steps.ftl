## Case

step-recased-ascii = **这 { $length } 个字符换好大小写后直接写进 { $block }**。
    .why = ASCII 字母换了大小写仍是一个 ASCII 字母，所以结果的大小一开始就知道。
step-scratch = **分配一个 { $size } 字节的临时数组**，记作 { $block }。
    .why = 这 { $length } 个字符，每个最多会变成三个，宽度也不确定，所以每个字符预留三个四字节槽位。
    .mark = 临时数组
step-recased = **{ $ch } 变成 `{ $result }`**，写进 { $block }。
    .why = { $count ->
        [1] 每个字符变成什么，由 Unicode 的表决定。
       *[other] 它在另一种大小写里没有对应的单个字符，所以文本变长了。
    }
step-recased-rest = **其余 { $count } 个字符也写进 { $block }**。
    .why = 每个字符都照同样的办法查表。
step-from-scratch = **把 { $from } 复制进字符串 { $block }**：{ $length } 个槽位，每个 { $kind } 字节，共 { $size } 字节。
    .why = 到这时才知道长度和最宽的字符。
step-scratch-freed = **释放数组 { $block }**。
    .why = 它不是 Python 对象，没有引用计数，谁分配的就由谁释放。

## Changed copies

step-replaced = **{ $block } 是替换了 { $count } 处的副本**：{ $length } 个字符，{ $size } 字节。
    .why = 先数清有几处匹配，所以分配一次就够了。原来的字符串保持不变。
step-narrowed = **{ $from } 比实际需要的宽，于是复制到 { $block }**，只占 { $size } 字节。
    .why = 它最宽的字符被替换掉了，而字符串必须使用放得下的最窄布局。
step-padded-copy = **{ $block } 是补了 { $count } 个 { $ch } 的副本**，共 { $size } 字节。
    .why = 长度是给定的，所以分配一次就够了。槽位也得放得下用来填充的字符。
step-tabs-expanded = **{ $block } 是把制表符换成空格的副本**：{ $length } 个字符，{ $size } 字节。
    .why = 第一遍数列数，第二遍才写入。
step-translated = **查了 { $count } 个字符，向 { $block } 写入 { $length } 个**。
    .why = 表里给出的可以是一个字符、几个字符，或者什么都没有。表里没有的字符保持原样。

## Normal forms

step-decomposed = **把 { $from } 拆开**：{ $before } 个码位变成 { $length } 个，存进临时数组 { $block }。
    .why = 带重音的字母变成字母加组合符号，各个符号再按标准顺序排好。
    .mark = 拆开
step-composed = **把各部分合起来**：{ $before } 个码位变成 { $length } 个，存进临时数组 { $block }。
    .why = 只要 Unicode 里有对应的单个字符，字母和它的符号就合成一个。
    .mark = 合并

## Comparing and searching

step-lined-up = { $verdict ->
        [differ] **{ $left } 和 { $right } 在下标 { $index } 处第一次不同。**
        [prefix] **{ $left } 和 { $right } 一直相同，直到其中一个在下标 { $index } 处结束。**
       *[same] **{ $left } 和 { $right } 从头到尾都相同。**
    }
    .why = Python 比较的是数值，而不是外观。第一对不同的数值决定大小；都相同时，短的排在前面。
step-found-at = **{ $part } 在 { $block } 里**，从下标 { $index } 开始。
    .why = 那里有同样的数值，顺序也一样。
step-not-found = **{ $block } 里没有 { $part }。**
    .why = Python 要找的是完全相同的数值，只是看起来一样的文本不算匹配。
exhibit-lined-up = 两个字符串
row-left = 左边
row-right = 右边
row-whole = 被查找的
row-wanted = 要找的
step-widened = **把 { $from } 复制到临时数组 { $block }**，每个槽位 { $kind } 字节。
    .why = 查找和复制的循环只处理同一种宽度的槽位，所以先把较窄的字符串加宽。
step-line-ends-unified = **把文本写进 { $block }，行尾都换成 `\n`**：共 { $length } 个字符。
    .why = `newline=None` 时，`\r` 和 `\r\n` 都存成 `\n`。

## Bytes

step-bytes-remade = **把结果写进 { $block }**：内容 { $length } 个字节，整个块 { $size } 字节。
    .why = `bytes` 不可变，哪怕只改一点也得新建一个。
step-bytes-formatted = **写入 { $count } 个字节**，从偏移 { $index } 写起。
    .why = 写入器一开始按模板长度预留了空间，每个字段不够再追加。
step-array-room = **bytearray 的缓冲区 { $block } 现在能放 { $room } 个字节**，实际需要 { $length } 个。
    .why = { $sizing ->
        [spare] 它在一点点变长，所以多要了大约八分之一。接下来的几个字节就不用再分配了。
        [shrunk] 用到的空间不到一半，于是把其余的退回去。
       *[exact] 长度一下子变了很多，后面未必还有，所以不多留空间。
    }
    .mark = 空间
step-array-written = **向 { $block } 写入 { $count } 个字节**：现有 { $length } 个，能放 { $room } 个。
    .why = `bytearray` 是可变的，所以直接在缓冲区里写。
step-array-shifted = **{ $block } 里有 { $count } 个字节挪了位置**。
    .why = 字节必须连成一排，所以长度一变，后面的都得挪。
