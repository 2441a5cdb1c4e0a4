## The page

menu-examples = 示例
menu-version = Python 版本
menu-mode = 运行方式
menu-terminal = 终端的编码
menu-speed = 速度
mode-prompt = 交互模式
mode-script = 脚本模式
fixed-saved = 脚本，保存为 { $name }
fixed-locale = 区域编码：{ $name }
fixed-terminal = 终端：{ $name }

## The program

panel-program = 程序
program-hint = 点“播放”，或用 → ← 单步。文本可以直接修改，追踪会随之更新。
prologue = 从注册表的建立过程讲起
accept-text = 当作字符串追踪
data-unlinked = 文件总共超过 64 KiB，只保存在这个浏览器里；分享的链接和图片不包含它们。
data-file = `{ $name }`，{ $count } 字节
data-remove = 移除 { $name }
data-add = 添加供 open() 读取的文件…
locale-unused = 在 UTF-8 模式下，无论区域设置如何，`open` 都默认用 UTF-8。
menu-computer = 电脑
computer = { $locale ->
        [linux] Linux
        [cp1252] 西文 Windows
        [cp936] 中文 Windows
        [cp932] 日文 Windows
        [cp1251] 俄文 Windows
       *[other] Windows（{ $locale }）
    }{ $output ->
        [pipe] ，输出重定向
        [console] ，控制台
       *[other] {""}
    }
menu-utf8 = UTF-8 模式
utf8 = UTF-8 模式：{ $state ->
        [on] 开
        [off] 关
       *[other] 默认
    }
menu-locale = 区域编码
setting-locale = 区域编码
    .why = open 默认采用的
running = 已运行 { $count } 条语句（上限 10,000,000），已处理 { $work } MiB（上限 256）
cancel = 取消
run-python2 = 用 2.7 运行
accept-punctuation = 换成半角
accept-quotes = 换成直引号
accept-python2 = 改写成 Python 3
rewrite = `strip` 去掉的是参数里的任意字符，而不是那段文本。你想要的也许是 `{ $method }`。
rewrite-accept = 改用 { $method }
syntax-error = `{ $class }`: { $message }
part-failed = 文件 `{ $part }` 加载失败，请检查网络连接。
part-retry = 重试
link-no-program = 这个链接里没有程序：缺少 `code=` 部分，可能是被截断了。
link-damaged = 这个链接里的程序已损坏：`%` 转义不完整，链接可能被截断了。上面是还能读出的部分。
link-no-files = 这个链接不含超过 64 KiB 的文件，它们只保存在生成链接的浏览器里。请重新打开或添加这些文件。
link-field = 这个链接要求 `{ $field }`，但当前的 strscope 不支持，已改用默认值。
file-open = 打开 .py 文件…

## The stage

stage = 当前步骤
stage-context = 第 { $line } 行 · { $phase ->
        [compile] 编译
        [run] 运行
       *[echo] 收尾
    }
stage-startup = 第 1 行之前 · 启动
counters = 本行累计：{ $gaps ->
        [0] {""}
       *[other] 至少
    }**分配 { $allocations } 次** · **调整大小 { $resizes } 次** · 存活 **{ $live }** 字节 · 复制 **{ $copied }** 字节
idle-empty = **输入一行 Python**，或者选一个示例。
    .why = 引号里写什么都行，比如 `s = '你好'`。
idle-refused = **这个程序无法追踪。**
    .why = 原因见程序下方的说明。strscope 只展示它能如实展示的内容。
idle-running = **正在追踪……**
    .why = 这次运行比较长，你可以继续编辑。
idle-loading = **正在加载这次追踪需要的数据……**
    .why = 码表和不常用的解说，都是第一次用到时才从本站获取。
idle-not-loaded = **缺少这次追踪需要的数据。**
    .why = 请点击程序下方的“重试”。

## The diagram

diagram = 内存示意图
heading-input = 输入
heading-past-input = 刚才的输入
heading-bits = 二进制
bits-top = 最高位是 1，不是 ASCII
bits-invalid = 框出的位不该出现在这里
heading-stack = C 栈
heading-stream = StringIO 内部
heading-small-buffer = C 栈
heading-free-list = 反复使用的暂存缓冲区
heading-heap = 堆
heading-names = 名字
heading-objects = 对象
heading-interned = 驻留表
heading-shared = 解释器共享的对象
heading-elsewhere = 内存中还有
vacancy = 暂时是空的。
input-bytes = { $count } 个字节
input-characters = { $count } 个字符
input-source = { $shape ->
        [source-text] 源代码
        [file] 文件
        [c-string] C 字符串
        [joined] 拼接后的数据
        [wide-chars] wchar_t 数组
       *[other] { $block }{" "}
    }中的 { $amount }
input-spoken = 输入，{ $source }：{ $text }。游标位于 { $cursor }。
input-cursor = 读到 { $offset }
input-kept = { $source } · 保留 [{ $start }:{ $end }]
size = { $size } 字节
size-given = 实得 { $given }
badge-allocated = + 新分配
badge-recycled = 复用
badge-resized = 原为 { $before }
badge-moved = 已搬家，原为 { $before }
badge-freed = 已释放
header-label = 头部，{ $size } 字节
fields-label = 字段
fields-more = 展开
fields-less = 收起
fields-toggle = 展开或收起 { $block } 的字段
fields-address = 位于 { $address }，低位字节在前
field-padding = 填充
field-hashed = 每次运行不同
field-immortal = 永生
slots-label = { $count } 个 { $width } 字节的槽位，已写 { $written } 个
small-buffer-label = 暂存区，已用 { $written } / { $count } 字节
slots-spoken = { $label }：{ $text }
sharing-spoken = { $block }，{ $text }。名字：{ $names }。引用数：{ $count }。驻留：{ $interned }。

## The side panels

panel-stack = 调用栈
stack-more = 另有 { $count } 层
panel-pseudo-code = 这个函数做什么
source-link = { $release } 的 { $file } ↗
panel-terminal = 终端
terminal-pipe = 管道
terminal-sent = 最近发送的字节：
legend = 怎么看这张图
legend-block = **内存块**是一段连续的内存。`#1` 是程序分配的第一块，`S1` 是解释器共享的对象。
legend-slot = **槽位**存放一个字符，下方是它的字节（十六进制）。灰色的 `\0` 是字符串的结束符。
legend-hatching = **斜线**表示字节还没写过；**黄色**表示刚刚改变，或正在被读取。
legend-header = **头部**描述这些槽位。`kind` 是每个槽位的字节数，`refcnt` 是这个对象被引用的次数。
legend-writer = **写入器**负责构建字符串。它有 `size` 个槽位，下一个空位是 `pos`，能存的字符不超过 `maxchar`，分配的槽位不会少于 `min_length`。
legend-pointer = **箭头**是指针。`#1+56` 指向 `#1` 内偏移 56 字节的位置。
legend-bars = 滑块上方的**横条**是内存块从分配到释放的一生。存活的字符串是绿色，其他存活的内存块是蓝色。
legend-keys = 快捷键：`←` `→` 单步，`空格` 播放，`A` 下一次分配，`D` 切换详略，`+` `-` 调速，`Home` `End` 到头尾。

## The transport

transport = 播放控制
timeline = 时间轴
back = ← 上一步
play = 播放
pause = 暂停
replay = 重播
next = 下一步 →
next-allocation = 下一次分配
progress = 第 { $step } 步，共 { $count } 步
detail = 详略
detail-story = 梗概
detail-every = 每一步

## The examples

examples-prompt = 示例……
examples-mine = 我的程序
examples-own = 回到我自己的程序
examples-making = 创建字符串
examples-errors = 字节有误的时候
examples-lookup = 查找编解码器
examples-codecs = 编解码器内部
examples-mojibake = 用错编码的时候
examples-windows = 在 Windows 上
examples-strip = strip 到底做了什么
examples-building = 拼接与切片
examples-sharing = 相等，还是同一个对象？
examples-showing = 测量与显示
examples-python2 = Python 2：str 与 unicode
examples-files = 源文件也有编码
examples-c-api = C API
example-four-widths = 越写越宽的字符串
example-guess = 先猜 ASCII，再加宽，最后收缩（3.9）
example-count = 先计数，只分配一次（3.15）
example-explicit-strict = 写明 'strict' 反而更费事（3.15）
example-ascii = ASCII：一次八个字节（3.13）
example-literal = 字面量也要解码
example-escapes = 反斜杠转义
example-latin-1 = Latin-1 无需解码
example-singleton = 忙了一场，é 却是现成的
example-long = 一万八千个字母之后的表情（3.13）
example-strict = strict：抛出 UnicodeDecodeError
example-replace = replace：换成替换字符
example-surrogateescape = surrogateescape：原样往返
example-surrogatepass = surrogatepass：孤立的代理码点
example-overallocate = backslashreplace：写入器扩容
example-chunk = 被切成两半的字符
example-cp936 = cp936：先查找，再命中缓存
example-prologue = 注册表从哪里来
example-unknown = 不存在的编码名
example-gbk = GBK：GB2312、扩展字、特例
example-utf-16 = UTF-16：BOM 和代理对
example-xmlcharrefreplace = ASCII 里没有的字符
example-incremental = 增量解码器会等待后续字节
example-as-cp1252 = UTF-8 被当成 cp1252：SeÃ±or
example-gbk-as-utf-8 = GBK 被当成 UTF-8：报错
example-kunjinkao = “锟斤拷”是怎么来的
example-terminal = GBK 终端上的回显与 print
example-own-search = 自己写一个搜索函数
example-mail = 一封日文邮件：ISO-2022-JP
example-domain = 国际化域名
example-base64 = Base64：每个数字 6 位
example-my-machine = 在 Linux 上正常，在 Windows 上出错
example-console = 控制台能接收任何字符
example-redirected = 同一个 print，重定向后失败
example-line-ends = \n 变成 \r\n
example-best-fit = mbcs 把 ∞ 变成 8
example-narrow-build = 长度为 2 的表情符号（2.7）
example-md5 = strip('.md5') 多吃了一个 5
example-false-positive = 掩码的一次误报
example-zero-width = strip() 去不掉零宽空格
example-emoji = 一个表情让字符串变成四倍大
example-append = join，然后原地 +=（3.10）
example-loop-in-function = 函数里的 += 直接加长（3.13）
example-loop-in-module = 函数外的 += 每次复制（3.13）
example-loop-with-join = join 只分配一次（3.13）
example-format-widens = 格式化途中变宽（3.13）
example-upper = 'Straße'.upper() 变长了
example-two-spellings = café 的两种写法
example-narrow = 切片可以变窄
example-twins = 相等，却不是同一个对象
example-interned = 折叠并驻留：同一个对象
example-intern = sys.intern 与引用计数
example-immortal = 人人共用的永生对象 é（3.15）
example-sizes = 同是三个字符，四种大小
example-invisible = 不可见字符与从右到左的文字
example-echo-and-print = cp936 下的回显与 print（2.7）
example-softspace = 行尾逗号之后的空格（2.7）
example-implicit-ascii = str + unicode：隐藏的 ASCII 解码（2.7）
example-encode-a-str = encode 却抛出 DecodeError（2.7）
example-default-utf-8 = setdefaultencoding('utf-8')（2.7）
example-default-gbk = setdefaultencoding('gbk') 产生乱码（2.7）
example-no-cookie = 有中文却没有编码声明（2.7）
example-bom-only = 用 BOM 代替编码声明（2.7）
example-byte-literal-utf-8 = '中文'：保存与声明都是 UTF-8（2.7）
example-byte-literal-gbk = '中文'：存为 GBK，声明 UTF-8（2.7）
example-unicode-literal-utf-8 = u'中文'：保存与声明都是 UTF-8（2.7）
example-unicode-literal-gbk = u'中文'：存为 GBK，声明 UTF-8（2.7）
example-gbk-cookie-utf-8 = '中文'：存为 UTF-8，声明 GBK（2.7）
example-gbk-cookie-gbk = '中文'：保存与声明都是 GBK（2.7）
example-gbk-file = GBK 文件先被转成 UTF-8
example-open-default = open() 默认用 Windows 代码页
example-from-string = PyUnicode_FromString
example-from-string-and-size = PyUnicode_FromStringAndSize
example-from-unicode = PyUnicode_FromUnicode（3.11）
example-from-kind-and-data = PyUnicode_FromKindAndData 会收窄
example-null-buffer = NULL 缓冲区：旧式布局（3.9）
example-utf8-cache = UTF-8 缓存让字符串变大

## Lookups

exhibit-lookup = 查找编解码器
exhibit-startup = 编解码器注册表
row-name = 名字
row-shortcuts = 快捷名单
row-key = 在 C 中规范化
row-cache = 解释器的缓存
row-search-path = 搜索函数
row-search-cache = 包的缓存
row-search-name = 在 Python 中规范化
row-aliases = 别名表
row-import = 导入模块
row-info = 编解码器
state-waiting = 尚未进行
state-skipped = 无需进行
state-done = 已完成
state-found = 找到了
state-missed = 没有
