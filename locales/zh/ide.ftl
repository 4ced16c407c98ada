### Why a name is not changed, or a script not formatted.

nothing-to-rename = 只能给这个程序自己的过程或变量改名
not-a-name = `{ $name }` 不能当名字：可以用汉字、字母、数字、`_` 和 `.`，不能有空格或 `-`
name-is-taken = `{ $name }` 在这里已经有别的意思了，改名会改变程序的结果
name-reads-otherwise = 改成 `{ $name }` 以后，程序里有些词的意思会变
name-is-special = `{ $name }` 对 Logo 本身有特殊的意思，改名会改变程序的结果
name-in-data = 第 { $line } 行的数据里有 `{ $name }`，程序可能运行它或把它当作名字，改名可能改变程序的结果
name-is-computed = 第 { $line } 行的 `{ $call }` 用到的名字或代码要到运行时才知道，所以我找不全用到这个名字的地方
name-is-shown = 第 { $line } 行的 `{ $call }` 可能显示名字 `{ $name }`，改名可能改变输出
procedure-is-computed = 第 { $line } 行的 `{ $call }` 会在运行时改变过程的定义，所以我找不全用到这个名字的地方
loaded-file-unknown = 我不知道第 { $line } 行会载入什么，所以找不全用到这个名字的地方
rename-in-workspace = 保存的工作区里有我改不了的名字
in-other-script = 在脚本 { $file } 里，{ $problem }
broken-shape = 请先改正第 { $line } 行：{ $problem }
cannot-prove-same = 我无法确定排版后的程序和原来的一样
