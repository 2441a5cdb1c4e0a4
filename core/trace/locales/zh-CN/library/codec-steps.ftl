## 较少见的编解码器、Windows，以及程序自己的搜索函数

step-idea = { $idea ->
        [designate] **转义序列切换了字符集**：{ $from } → { $to }。
        [lock] **一个字节在两个字符集之间换挡**：{ $from } → { $to }。
        [single] **{ $from } 从另一个字符集借一个字符**，位置是 { $to }。
        [combined] **字母和它的附加符号共用一个编码**：{ $from } → { $to }。
        [second-plane] **码表只保存低 16 位**：{ $from } → { $to }。
        [five-bits] **音节的每个字母占 5 位**：{ $from } → { $to }。
        [units] **UTF-7 以 UTF-16 为中转**：`{ $from }` → `{ $to }`。
        [six-bits] **每个数字表示 6 位**：`{ $from }` → `{ $to }`。
        [nibbles] **每个数字表示 4 位**：`{ $from }` → `{ $to }`。
        [rotate] **`{ $from }` 向后移 13 个字母，变成 `{ $to }`。**
        [quoted] **`=` 加两个十六进制数字表示一个字节**：`{ $from }` → `{ $to }`。
        [backslash] **反斜杠转义表示一个字节**：`{ $from }` → `{ $to }`。
        [basic] **ASCII 部分排在最前，到连字符为止**：`{ $from }` → `{ $to }`。
        [insertion] **一个数同时说明是哪个字符、放在哪个空位**：{ $from } → { $to }。
        [digits] **这个数用 `a`–`z` 和 `0`–`9` 写出**：`{ $from }` → `{ $to }`。
        [labels] **域名在点号处切开**：`{ $to }`。
        [nameprep] **`{ $from }` 被整理成 `{ $to }`。**
        [prefix] **`xn--` 表示这个标签是 Punycode**：`{ $from }` → `{ $to }`。
        [system-page] **由 Windows 按这台电脑的代码页转换**：`{ $from }` → `{ $to }`。
        [best-fit] **代码页里没有 { $from }，Windows 用 `{ $to }` 顶替。**
       *[line-ends] **`{ $from }` 变成 `{ $to }`。**
    }
    .why = { $idea ->
        [designate] 从这里起，同样的字节表示别的字符。所以丢了一个转义序列，直到下一个为止的文本都会变成乱码。
        [lock] 0E 换到 G1 里的字符集，这里是韩文。0F 换回 G0 里的 ASCII。
        [single] 当前字符集不变，所以不需要再用转义序列换回来。
        [combined] Unicode 没有对应这一对的单个字符，所以编码器写出字母之前必须先看下一个字符。
        [second-plane] 它收录的 U+FFFF 以上的字符都在第 2 平面，那是 Unicode 存放生僻汉字的地方。
        [five-bits] Johab 编码谚文不用查表：一个 1 之后依次是初声、中声和终声。
        [units] ASCII 保持原样。其他字符连成的一段以 `+` 开头，必要时以 `-` 结尾。
        [six-bits] 三个字节是 24 位，正好四个数字。这 64 个数字都是可打印的 ASCII，任何邮件都能传送。
        [nibbles] 所以一个字节总是两个数字。
        [rotate] 字母表共 26 个字母，所以做两次就还原了。ASCII 字母以外的字符保持不变。
        [quoted] 可打印的 ASCII 保持原样，所以以英文为主的文本仍然可读。单独的 `=` 用来折断长行。
        [backslash] 这些就是 Python 字面量里的转义。
        [basic] 连字符之后的内容说明其余字符各是什么、放在哪里。
        [insertion] 设想从 U+0080 起，把每个码点依次放进每个空位去试。这个数就是上一个字符之后试了多少次。
        [digits] 较小的数字表示一个数到此结束，所以两个数之间不用分隔符。
        [labels] 每一段叫一个标签，各自单独转换。纯 ASCII 的标签保持原样。
        [nameprep] 大小写和各种变体被统一，这样一个域名的各种写法都指向同一个网站。解码时无法还原它们。
        [prefix] 域名服务器只看到 ASCII，完全不必知道这件事。
        [system-page] Python 没有这个编解码器的码表。同一行代码在别的国家的电脑上会得到不同的结果。
        [best-fit] 这叫“最佳匹配”。它只是看着有点像，而且没有任何迹象表明文本已被改动。
       *[line-ends] 在 Windows 上，文本流的每一行以 0D 0A 两个字节结尾。字节流则不做任何改动。
    }
step-to-console = **文本以 UTF-16 交给控制台**，共 { $count } 个单元，放在 { $block } 里。
    .why = 从 3.6 起，Python 不再使用控制台的代码页。所以控制台能接收任何字符，只是字体未必画得出来。
step-to-wide = **文本以 UTF-16 形式放在 { $block } 里**，共 { $count } 个单元。
    .why = Windows 自己的函数只接收和返回这种形式的文本，即 `wchar_t` 数组。
step-own-registered = **这个函数被加到搜索路径的末尾**，路径上现在有 { $count } 个函数。
    .why = 现在还不会调用它。只有缓存和前面的函数都不认识的名字才会来问它。
step-own-search = { $verdict ->
        [found] **搜索函数 [{ $index }] 认识 `{ $key }`**，返回了一个编解码器。
       *[other] **搜索函数 [{ $index }] 也不认识 `{ $key }`**，返回 `None`。
    }
    .why = 每个函数拿到的是整理过的名字，而不是原样输入的名字。第一个不是 `None` 的回答会被保存下来。
step-held-text = **{ $ch } 被暂时留下**，还没有写出。
    .why = 下一个字符可能和它合成一个编码。等到有更多文本，或传入 `final=True` 时，它才会被写出。
row-designate = 转义序列
row-lock = 换挡
row-single = 单次换挡
row-combined = 字母加符号
row-second-plane = 第 2 平面
row-five-bits = 字母
row-units = UTF-16
row-six-bits = 每 6 位
row-nibbles = 每 4 位
row-rotate = 轮转
row-quoted = 引用
row-backslash = 转义
row-basic = ASCII 部分
row-insertion = 字符与位置
row-digits = 数字
row-labels = 标签
row-nameprep = Nameprep
row-prefix = 前缀
row-system-page = Windows
row-best-fit = 近似字符
row-line-ends = 换行
