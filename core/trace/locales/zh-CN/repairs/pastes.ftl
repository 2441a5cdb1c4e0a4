## Pastes that cannot be diagnosed

diagnosis-empty = 请粘贴一条报错、一段乱码或一些字节。
diagnosis-too-long = 粘贴的内容超过了 64 KiB 的上限。请只粘贴关键部分，或以文件形式提供。
diagnosis-odd-hex = 这看起来是十六进制，但 `{ $piece }` 凑不成整字节。每个字节应有两位。
diagnosis-other-error = 这个 `{ $class }` 与编码无关。strscope 能解释的是 `UnicodeDecodeError`、`UnicodeEncodeError`、编解码器的 `LookupError`，与编码有关的 `SyntaxError`，以及混用 `str` 和 `bytes` 引起的 `TypeError`。

## The command line

diagnosis-fix = 修改方法：
diagnosis-program = 对应的程序（加 --trace 可逐步讲解）：
diagnosis-choose = 用 --reading N 查看另一种读法的修改方法；--text 输出全文，--output FILE 把全文另存为 UTF-8。
