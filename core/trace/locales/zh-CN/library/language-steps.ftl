## Functions, classes and generators

step-define = **定义了 `{ $name }`。**
    .why = `def` 和 `class` 也是普通的语句：创建一个对象，再给它起个名字。函数体要等到被调用时才执行。
step-call-python = { $depth ->
        [1] **调用 `{ $name }`。**
       *[other] **调用 `{ $name }`**，这是第 { $depth } 层调用。
    }
    .why = 每次调用都有自己的帧，用来存放它的变量。参数不会被复制：形参指向的就是调用者的那个对象。
step-return = **`{ $name }` 返回 `{ $value }`。**
    .why = 它的帧到此结束，其中的变量不再引用各自的对象。调用者从刚才的位置继续执行。
step-yield = **`{ $name }` 产出 `{ $value }`**，然后暂停。
    .why = 生成器每次只交出一个值。它的帧会保留所有变量，直到有人要下一个值。
step-resume = **让 `{ $name }` 继续执行。**
    .why = 生成器只在被请求时才执行：第一次从头开始，之后从上一个 `yield` 处继续。

## Exceptions

step-throw = **程序抛出 `{ $class }`。** { $message }
    .why = Python 逐层退出代码块和函数，直到找到与它匹配的 `except` 子句。
    .mark = 抛出
step-catch = **`except` 子句捕获了 `{ $class }`。** { $message }
    .why = `try` 块余下的部分被跳过，改为执行这个子句，不会打印回溯信息。
    .mark = 捕获

## Other statements

step-delete = **删除了 `{ $name }`。**
    .why = `del` 删除的是引用，不是对象。只有再没有别处引用它时，对象才会被释放。
step-store-into = **`{ $place }` 现在指向 `{ $value }`。**
    .why = 容纳它的对象被原地修改，所以通过该对象的任何名字都能看到这个变化。值本身没有被复制。
step-break = **`break` 跳出循环。**
    .why = 余下的各轮都被跳过；循环若有 `else` 块，也一并跳过。
step-continue = **`continue` 结束这一轮循环。**
    .why = 循环体余下的部分被跳过；如果还有下一轮，就接着执行下一轮。

## A run that is refused part of the way

step-stop = { $cause ->
        [limit] **追踪到此为止**，因为运行超过了 strscope 的上限。
       *[other] **追踪到此为止**，因为 strscope 无法模拟接下来的内容。
    }
    .why = { $cause ->
        [limit] Python 本身没有这个上限。最后的一些步骤可能没有列出。
        [unread] Python 会先检查整个脚本，然后才开始运行。前面的步骤假定 strscope 读不了的那部分是合法的。
       *[reached] 前面的每一步都是 Python 的实际行为。这是 strscope 自己的限制，不是 Python 报的错。
    }
    .mark = 停止
