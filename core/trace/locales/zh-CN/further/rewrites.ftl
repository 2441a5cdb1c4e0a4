# What to write in place of something that is not modelled. Each follows the sentence that names it.

instead-re = 查找固定的文本，可以用 `in`、`find`、`replace` 或 `split`；筛选某一类字符，可以写 `''.join(c for c in s if c.isalnum())`。
instead-collections = 普通的字典就能计数：`d[k] = d.get(k, 0) + 1`；也能分组：`d.setdefault(k, []).append(v)`。
instead-input = 请把要输入的内容直接写在程序里，例如 `name = 'Ada'`。
instead-raw_input = 请把要输入的内容直接写在程序里，例如 `name = 'Ada'`。
instead-sys-stdin = 请把输入直接写在程序里，例如 `io.StringIO('a line')`。
instead-sys-argv = 请把参数写成列表，例如 `argv = ['demo.py', 'a']`。
instead-textwrap = 要把文本切成多行，可以写 `[s[i:i + 70] for i in range(0, len(s), 70)]`。
instead-match = 请改用 `if` 和 `elif` 写出各个分支。
instead-async = 请去掉 `async` 和 `await`，直接调用函数。
instead-asyncio = 请依次直接调用这些函数。
instead-itertools = 它的大部分功能可以用推导式实现，例如 `[a + b for a in s for b in t]`。
instead-functools = `reduce` 可以改成循环，`partial` 可以改成 `lambda`，`@wraps` 可以去掉。
instead-operator = 请改用 `lambda`，例如 `key=lambda pair: pair[1]`。
instead-random = 请自己选一个值，直接写在程序里。
instead-time = 请去掉计时的部分。追踪会统计分配次数和复制的字节数。
instead-timeit = 把语句运行一次即可。追踪会统计分配次数和复制的字节数。
instead-datetime = 请把日期写成字符串，例如 `'2024-05-17'`。
instead-struct = 整数可以用 `n.to_bytes(4, 'big')` 和 `int.from_bytes(b, 'big')`。
instead-array = 请改用 `bytearray` 或列表。
instead-memoryview = 请直接对 `bytes` 或 `bytearray` 切片。
instead-csv = 如果字段都不带引号，用 `line.split(',')` 就能读出一行。
instead-html = 要转义文本，可以写 `s.replace('&', '&amp;').replace('<', '&lt;')`。
instead-pprint = 请改用 `print`。
instead-logging = 请改用 `print`。
instead-copy = 请改用 `x.copy()`；列表也可以用 `x[:]`。
instead-dataclasses = 请改写成带 `__init__` 的普通类。
instead-chardet = 想知道文件的编码，可以把文件交给“诊断”。
instead-eval = 请去掉引号，直接写出表达式。
instead-exec = 请去掉引号，直接写出语句。
