### `turtle dap`.

## What the editor shows

dap-top-level = 最外层
dap-end-of-run = 运行结束
dap-locals = 局部变量
dap-globals = 全局变量
dap-turtle = 海龟
dap-last-output = 刚才的输出值
dap-no-value = 没有值
dap-ended = 运行结束了
dap-at-end = 运行结束了。可以后退回去查看，或者点“继续”退出调试器。
dap-type-input = 程序正在等待输入。请在这里（调试控制台）输入。
dap-new-future = 这改变了过去，所以从这一步起，后面的运行会重新开始。输入 /undo 可以恢复原来的。

## Requests that cannot be obeyed

dap-unknown-request = 没有 { $command } 这种请求
dap-bad-arguments = 请求的参数不对：{ $reason }
dap-only-paths = 文件必须用路径表示，不能用 URI
dap-not-launched = 没有正在运行的程序
dap-launched-already = 已经启动过一个程序了
dap-not-stopped = 请先暂停程序
dap-not-debugged = 程序是以非调试模式启动的
dap-no-such-call = 那个调用已经不在运行了
dap-no-such-variable = 这里没有这个变量
dap-no-error = 运行并没有停在出错的地方
dap-only-innermost = 代码只能在最里层的调用里运行；请先选中它
dap-only-reads = 这里只能读取，而这段代码会改动或询问一些东西；请在调试控制台里输入它
dap-not-variable = 只有变量才能修改或监视
dap-hidden-variable = 里层的调用有它自己的 :{ $name }，把这个变量遮住了
