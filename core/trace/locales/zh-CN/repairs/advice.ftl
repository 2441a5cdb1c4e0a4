# What is said about other tracebacks. tests/conformance/advice.py needs a failing program for every message here.

diagnosis-wants-bytes = **文本（`str`）被用在了只接受 `bytes` 的地方。**
    .why = Python 3 从不自动转换两者，因为转换需要指定编码。`.encode` 把文本变成字节，`.decode` 把字节变成文本。下面的代码假定是 UTF-8；如果数据是别的编码，请改成那一种。
diagnosis-wants-text = **`bytes` 被用在了只接受文本（`str`）的地方。**
    .why = Python 3 从不自动转换两者，因为转换需要指定编码。下面的代码假定这些字节是 UTF-8 文本。如果它们不是文本（比如图片），就保持为字节：给文件的模式加上 `b`，给 JSON 的则先转成 base64。不要用 `str(data)`，那会写出 `b'…'`。
diagnosis-decodes-text = **这已经是文本（`str`）了，不需要解码。**
    .why = 只有 `bytes` 才能解码。为 Python 2 或旧版本的库写的代码里常有这种调用，删掉即可。
diagnosis-encodes-bytes = **这已经是 `bytes` 了，不需要编码。**
    .why = 只有文本才能编码，删掉这个调用即可。如果你要的是文本，请改用 `.decode`。
diagnosis-needs-binary-mode = pickle 是字节，而文件是按文本打开的。请给那个 `open` 的模式加上 `b`，并去掉 `encoding=`。
diagnosis-needs-text-mode = `csv`、`json` 和 `print` 处理的是文本，而文件是按字节打开的。请去掉那个 `open` 模式里的 `b`，并加上 `encoding='utf-8'`；用于 `csv` 时再加上 `newline=''`。
diagnosis-host-name = **主机名里有一段是空的，或者超过了 63 个字符。**
    .why = 文本的编码没有问题：Python 用 `idna` 编码所有主机名，它会检查点与点之间的每一段。请用 `repr` 打印主机名，看看开头是否有点、是否有连续两个点（配置项为空时会这样），或者是否把完整网址或 `user:password@` 当成了主机名。
