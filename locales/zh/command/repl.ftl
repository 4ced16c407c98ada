### The REPL.

greeting =
    turtle { $version }，{ $dialect } 方言。输入 `help` 查看命令；输入 `bye` 或按 Ctrl-D 退出。
    试一试：{ $example }
unsaved-session = 上次还有没保存的内容：用 `turtle --resume` 可以找回来。
no-session = 没有可以恢复的记录
resumed = 已恢复，共有 { $procedures } 个过程和 { $variables } 个变量。
older-sessions = { $folder } 里还有更早的、没保存的会话；用 `turtle 文件 -i` 可以打开
too-big-to-keep = 工作区太大，没法留给 --resume 恢复；请删掉一些内容，或者调高 --max-memory
cannot-keep-session = 无法为 --resume 保留这次会话，之后还会再试：{ $reason }
cannot-keep-history = 无法把输入历史存到 { $name }
cannot-use-terminal = 无法使用终端：{ $reason }
line-not-utf8 = 这一行不是 UTF-8 编码

## Its commands

nothing-to-undo = 没有可以撤销的操作
workspace-reset = 工作区已清空，海龟回到了起点。
reset-can-be-undone = 工作区已清空，海龟回到了起点。`undo` 可以全部找回。
reset-undone = 工作区已恢复。
reset-for-good = 工作区太大，`undo` 无法找回。仍然要重置吗？[y/N]
debug-needs-code = 请把代码写在它后面，例如 `debug repeat 4 [forward 5 right 90]`
write-animate = 请写 `animate`、`animate off`，或者加上 1 到 10 的速度，例如 `animate 7`
animation-needs-screen = 播放动画需要能移动光标的终端
animation-off = 动画已关闭。
animation-on = 动画已打开，速度是 { $speed }。输入 `animate off` 可以关闭。
cannot-edit = 无法编辑：{ $reason }；请把 EDITOR 设为启动编辑器的命令
editor-failed = 编辑器异常结束（{ $status }）
edit-again = 输入 `edit` 可以重新打开刚才写的内容

## What `help` says that each command does

at-this-prompt = 在这里还可以用
at-the-repl = 用于交互模式：{ $what }。
repl-debug = 一句一句地运行代码，可以前进，也可以后退
repl-undo = 撤销上一次输入画的图和海龟的移动，或者一次 `reset`
repl-reset = 清空工作区和画好的图
repl-edit = 用 $EDITOR 编辑一个过程或整个工作区
repl-animate = 显示海龟画图的过程，速度从 1 到 10，`off` 表示关闭
repl-save = 把工作区和画好的图保存成程序文件
repl-load = 在当前工作区里运行一个程序文件
repl-help = 说明一条内置命令、一个主题或你自己的过程
repl-bye = 退出，和 Ctrl-D 一样；Ctrl-C 可以停止正在运行的程序

repl-command-row = { $chinese } { $usage }{ $what }
