### The debugger.

debugger-help =
    /step               运行一条语句，遇到过程就进入它
    /next               运行一条语句，连同它调用的过程一起运行完
    /out                一直运行到当前过程返回
    /go                 一直运行到断点、错误或程序结束
    /back [N]           后退一步，或后退 N 步
    /previous           后退一条语句，跳过它调用的过程
    /rewind             后退到上一个断点
    /why 名字           后退到最后一次改变这个变量的语句
    /break 行号|名字    在某一行或某个过程里停下；加上 `if :n = 3` 可以设条件
    /watch 名字         变量一改变就停下
    /break、/clear      列出断点；清除全部断点，或你指定的那一个
    /where、/vars       查看正在运行的调用；查看变量
    /undo               恢复被输入的代码替换掉的后续过程
    /quit               结束运行
    按回车重复上一条命令；命令可以只写首字母：/b 是 /back，/w 是 /where。
    其他输入都当作 Logo 代码，在停下的地方运行。
how-to-step = 按回车运行一条语句；输入 /help 查看命令。
how-to-go-on = 可以输入 Logo 代码查看情况，输入 /go 继续运行。
how-to-quit = 输入 /quit 结束运行。
run-has-ended = 运行结束了。输入 /back 可以退回去，按回车退出调试器。
variables-as-they-were = 变量还保持着出错时的值。输入 /back 退回到出错之前，输入 /go 结束运行。
new-future = 从这一步起，后面的运行会重新开始；输入 /undo 可以恢复原来的
paused-at-error = 在出错的地方暂停了

## Commands that cannot be obeyed

write-back = 请写 `/back`；要后退十步就写 `/back 10`
write-where = 请写 `/where`；要看五十个调用就写 `/where 50`，要看全部就写 `/where all`
write-break = 请写行号、过程名或 文件:行号，例如 `/break 4` 或 `/break tree if :size < 20`
write-condition = 请在 `if` 后面写上条件，例如 `/break 4 if :n = 3`
command-needs-variable = /{ $name } 后面要写变量名，例如 `/{ $name } size`
no-future-to-undo = 还没有哪条输入改变过后面的运行
no-earlier-change = 前面没有哪条语句给 :{ $name } 赋过值
no-earlier-breakpoint = 前面没有断点，所以回到了第一步
command-takes-nothing = /{ $name } 后面不用写别的
no-such-command = 没有 /{ $typed } 这条命令；输入 /help 查看所有命令
go-back-first = 运行已经结束了；请先输入 /back
nothing-to-repeat = 输入 /go 继续运行，或输入 /help 查看命令
cannot-step = 只有加了 --debug，或在交互模式里用 `debug` 运行时，才能这样做；输入 /go 继续运行
first-step = 这已经是第一步了

## Breakpoints

breakpoint-at-line = 断点：{ $file }:{ $line }
breakpoint-in-procedure = 断点：过程 { $name }
breakpoint-on-variable = 正在监视 :{ $name }
breakpoint-with-condition = { $breakpoint }，条件是 { $condition }
breakpoint-cleared = 已清除：{ $breakpoint }
no-breakpoint-there = { $place } 那里没有断点；输入 /break 可以列出断点
no-breakpoints = 还没有断点；用 `/break 4` 可以设一个
breakpoints-cleared = 断点都清除了
break-in-builtin = { $procedure } 是内置命令；请给出行号，或你自己写的过程
no-procedure-yet = 现在还没有过程 { $procedure }
no-statement-from = { $name } 从第 { $line } 行起没有语句

## Where a run stands

stop =
    { $reason ->
        [error] 出错停下：{ $place }
        [pause] 已暂停：{ $place }
        [breakpoint] 遇到断点：{ $place }
        [condition] 断点的条件出错了：{ $place }
        [interrupt] 已中断：{ $place }
       *[step] 已停下：{ $place }
    }
stop-with-step = { $stop }（第 { $step } 步）
place = { $location }
place-in-procedure = { $location }，在过程 { $name } 里
computed-place = 运行时生成的代码
computed-place-in-procedure = 运行时生成的代码，在过程 { $name } 里
call-with-variables = { $place }，其中 { $variables }
more-left-out = ……还有 { $more } 个，输入 `/where all` 可以查看全部
turtle-state =
    { $is_pen_down ->
        [true] 海龟在 [{ $x } { $y }]，朝向 { $heading }，已落笔
       *[false] 海龟在 [{ $x } { $y }]，朝向 { $heading }，已抬笔
    }
variable-without-value = { $name } 没有值
variable-changed = 变量改变了：{ $variable }
procedure-output = { $name } 输出了 { $value }
values-cut = 输入 `/vars 名字` 可以查看完整的值
variables-of-call = 在 { $name } 里
variables-of-caller = 在调用它的 { $name } 里
variables-of-top-level = 在最外层
no-variables = 还没有变量
