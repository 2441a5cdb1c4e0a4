## Functions, classes and generators

step-define = **`{ $name }` is defined.**
    .why = `def` and `class` are statements like any other: each makes an object and gives it a name. A function's body waits until it is called.
step-call-python = { $depth ->
        [1] **`{ $name }` is called.**
       *[other] **`{ $name }` is called**, { $depth } calls deep.
    }
    .why = The call gets a frame of its own, to hold its variables. Arguments are not copied: each parameter refers to the caller's object.
step-return = **`{ $name }` returns `{ $value }`.**
    .why = Its frame ends, and its variables let go of their objects. The caller goes on from where it was.
step-yield = **`{ $name }` yields `{ $value }`**, and pauses.
    .why = A generator hands over one value at a time. Its frame keeps its variables until the next value is asked for.
step-resume = **`{ $name }` is asked to go on.**
    .why = A generator runs only when asked: from its start the first time, and after that from its last `yield`.

## Exceptions

step-throw = **The program raises `{ $class }`.** { $message }
    .why = Python leaves each block and function in turn, until it finds an `except` clause that matches.
    .mark = raise
step-catch = **An `except` clause catches the `{ $class }`.** { $message }
    .why = The rest of the `try` block is skipped. The clause runs in its place, and no traceback is printed.
    .mark = catch

## Other statements

step-delete = **`{ $name }` is deleted.**
    .why = `del` removes a reference, not an object. The object is freed only when nothing else refers to it.
step-store-into = **`{ $place }` now refers to `{ $value }`.**
    .why = The object that holds it changes in place, so every name for that object sees the change. The value is not copied.
step-break = **`break` leaves the loop.**
    .why = Its remaining rounds are skipped, and so is its `else` block, if it has one.
step-continue = **`continue` ends this round of the loop.**
    .why = The rest of the body is skipped, and the loop goes on to its next round, if there is one.

## A run that is refused part of the way

step-stop = { $cause ->
        [limit] **The trace stops here**, since the run goes past one of strscope's limits.
       *[other] **The trace stops here**, since strscope cannot follow what comes next.
    }
    .why = { $cause ->
        [limit] Python has no such limit. The run's last steps may be left out.
        [unread] Python checks a whole script before it runs any of it. The steps so far assume that the part which strscope cannot read is valid.
       *[reached] Every step so far is what Python does. The refusal is strscope's own, and is not a Python error.
    }
    .mark = stop
