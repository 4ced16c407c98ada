### Why an input cannot be used, and what to write in its place.

division-by-zero = 除数不能是 0
negative-power-of-zero = 0 没有负数次方
fractional-power = 负数只有整数次方
lost-digits = 这么大的浮点数已经丢掉了末尾几位，请只用整数：写在同一个表达式里的 `int :n / 10` 是精确的，`power 10 20` 也是
reversed-range = 较小的数要写在前面
name-too-long = 名字最大只能有 16 MiB
label-too-long = 要测量的文字最大只能有 4 MiB
read-only-file = 它是以只读方式打开的
save-is-not-for-pictures = 这条命令保存的是过程和变量；保存图片请用 `savepict`
similar-color = 你是不是想写 `"{ $similar }`？
similar-option = 你是不是想写 `{ $similar }`？
no-items = { $sequence } 里一项也没有
item-range = { $sequence } 只有第 { $first } 项到第 { $last } 项
commas-in-list = { $needs }；各项之间用空格隔开，不要用逗号
variable-in-list = { $needs }；方括号里的 :x 不会换成它的值，请写成 (list :x :y)
call-in-list = { $needs }；方括号里的内容不会被计算，请写成 (list ...)
goto-without-tag = 同一个过程里需要有一个叫这个名字的 `tag`
