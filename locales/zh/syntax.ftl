### Mistakes in the shape of a script: its brackets, expressions, opcodes and definitions.

## Brackets and bars

unclosed-bracket = 这个 `{ $open }` 缺少配对的右括号
bracket-in-comment = 这一行的 `{ $close }` 在注释里；要把 `;` 或 `#` 当作普通文字，请写 `\;` 或 `\#`
close-before-end = 请在过程的 `end` 前面补上 `{ $close }`
close-before-program-ends = 请在程序结束前补上 `{ $close }`
stray-bracket = 这个 `{ $close }` 没有配对的左括号
remove-bracket = 请删掉它，或者补上和它配对的左括号
mismatched-bracket = 这个 `{ $close }` 和第 { $line } 行第 { $column } 列的 `{ $open }` 不配对
unclosed-bar = 这个 `|` 缺少配对的另一条竖线
how-bars-work = 竖线要写在单词的两边，例如 "|two words|；要表示竖线本身，请写 \|

## Expressions

missing-expression = 这里缺少一个值
missing-expression-after = 这后面缺少一个值
stray-parenthesis = 这个 `)` 没有配对的左括号
remove-parenthesis = 请删掉它，或者补上和它配对的 `(`
unclosed-parenthesis = 这个 `(` 缺少配对的右括号
close-parenthesis = 请在算式结束的地方补上 `)`
empty-parentheses = 这对圆括号里是空的
too-much-in-parentheses = 这对圆括号里的东西太多了
one-value-in-parentheses = 圆括号里只能放一个值或一次调用；要做减法，请在 `-` 的两边都加上空格
missing-operand = `{ $operator }` 的两边都需要一个值
equals-compares = 比较只用一个 `=`；给变量赋值要写 `make "x 1`
comment-with-semicolon = 注释以 `;` 开头
power-not-stars = 乘方请写成 `power A B`
misplaced-comma = 逗号只能写在操作码后面
spaces-not-commas = 参数之间用空格隔开，小数要用小数点：2.5

## Opcodes

unknown-opcode = { $number } 不是操作码
known-opcodes = 操作码有：1 抬笔，2 落笔，3 右转，4 左转，5,N 前进，6 打印地板，9 结束
missing-distance = 操作码 5 后面需要一个距离
distance-example = 5,10 表示向前走过 10 格

## Definitions

bad-procedure-name = `to` 后面需要一个普通的单词作为过程的名字
definition-example = 定义的开头像这样：`to square :size`
minus-in-name = 用到这个名字时，里面的 `-` 都会被当作减号
join-name = 请用 `_` 或 `.` 连接单词，例如 `{ $joined }`
missing-end = 过程 { $name } 缺少 `end`（`结束`）
add-end = 请在过程的最后一行后面，单独写一行 `end`；用 `定义` 开头的过程也可以写 `结束`
bad-procedure-text = 过程的内容应该是一个由列表组成的列表
procedure-text-example = 先写参数，再写每一行：[[x] [output :x + 1]]
input-after-count = 标题行里，参数个数的后面不能再写别的
bad-input-count = 这个参数个数和标题行对不上
unnamed-input = 参数需要一个名字
punctuation-in-title = 标题行里，参数名之间只能用空格隔开
rest-input-not-last = 收集剩余值的参数必须放在最后
required-after-optional = 必填的参数要写在可选的参数前面
title-example = 标题行像这样：`to 名字 :必填 [:可选 1] [:剩余]`
stray-end = 这个 `end` 前面没有 `to`
misplaced-definition = 定义必须另起一行，不能放在括号或别的过程里面
shape-of-definition = 定义过程时，先写 `to 名字`，再写每一行指令，最后写 `end`
mixed-brackets = 用 `[` 开头的列表要用 `]` 结尾，不能用 `】`
