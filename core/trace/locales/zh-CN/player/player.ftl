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
    }**分配 { $allocations } 次** · **调整大小 { $resizes } 次** · **存活 { $live } 字节** · **复制 { $copied } 字节**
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
cells = 格子
heading-input = 输入
heading-past-input = 刚才的输入
heading-bits = 二进制
bits-top = 最高位是 1，不是 ASCII
bits-invalid = 框出的位不该出现在这里
heading-stack = C 栈
heading-stream = StringIO 内部
heading-names = 名字
heading-objects = 对象
heading-interned = 驻留表
heading-memory = 内存（按比例）
more-blocks = 另有 { $count } 块
no-blocks = 这一步内存里没有字符串。
role = { $role ->
        [stack] C 栈上的暂存区
        [shared] 解释器共享的对象
        [guess] 按 ASCII 猜的缓冲区
        [growing] 正在构建的字符串
        [wider] 更宽的缓冲区
        [outgrown] 旧的缓冲区
        [input] 输入
        [literal] 字面量
        [echo] 用来显示结果
        [str] 字符串
        [bytes] 字节串
        [unicode] unicode 的头部
        [unicode-buffer] 它的字符
        [utf8-cache] 字符串的 UTF-8
        [wide-chars] 交给 C 的文本
        [byte-buffer] bytearray 的字节
       *[other] 暂存区
    }
bar-header = 头部 { $size }
bar-unwritten = { $count } 个未写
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
detail-lines = 逐行
detail-story = 梗概
detail-every = 每一步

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
