### The limit on nesting, the words around a diagnostic, and the lines of a trace.

nested-too-deep = 这里的括号和调用嵌套超过了 { $limit } 层
move-inner-part = 请把里面的部分移到一个过程或变量里
called-at =
    { $times ->
        [1] 在 { $procedure } 里，调用它的位置是 { $location }
       *[other] 在 { $procedure } 里，它在 { $location } 被调用了 { $times } 次
    }
called-by-computed-code =
    { $times ->
        [1] 在 { $procedure } 里，调用它的是运行时生成的代码
       *[other] 在 { $procedure } 里，它被运行时生成的代码调用了 { $times } 次
    }
loaded-at =
    { $times ->
        [1] 载入它的位置是 { $location }
       *[other] 它在 { $location } 被载入了 { $times } 次
    }
loaded-by-computed-code =
    { $times ->
        [1] 载入它的是运行时生成的代码
       *[other] 它被运行时生成的代码载入了 { $times } 次
    }
calls-left-out = ……还有 { $count } 次调用……
error-label = 错误
warning-label = 警告
help-label = 提示
note-label = 说明
traced-move = { $call }  -> 位置 { $place }，朝向 { $heading }
traced-stop = { $name } 结束
traced-output = { $name } 返回 { $value }
