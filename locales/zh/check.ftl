### Mistakes in what a script means, and guesses at what was meant. A run can meet most of them too.

## Calls and their inputs

unsupported-procedure = 这里不支持 { $name }
builtin-hides-variable = 这里的 `{ $name }` 是内置命令，不是你的变量
read-with-colon = 要用变量，请写 `:{ $name }`；要用内置命令，请给变量换个名字
builtin-hides-setter = 这里的 `{ $name }` 是内置命令，不会给你的变量 `{ $variable }` 赋值
set-with-make = 要给变量赋值，请写 `make "{ $variable }`；要用内置命令，请给变量换个名字
too-many-inputs = 给 { $name } 的参数太多了
not-enough-inputs = 给 { $name } 的参数不够
takes-no-inputs = { $name } 不需要参数
builtin-usage = 它的用法是 `{ $name } { $inputs }`
print-floor-or-line = 要打印地板，请用 `printfloor`；要打印空行，请用 `print []`
procedure-title = 它的标题行是 `{ $title }`
native-input-count = 它需要 { $inputs } 个参数
not-enough-template-inputs = 给模板的参数不够
too-many-template-inputs = 给模板的参数太多了
template-input-count = 它写了 { $named } 个参数名，却得到了 { $given } 个值
too-many-inputs-at-once = 这里同时用到的参数超过了 { $most } 个
put-inputs-in-list = 把它们放进一个列表里
bad-input = { $name } 不能用 { $value } 作参数
needs-instruction-list = 它需要一个用方括号括起来的指令列表
needs-template = 它需要一个模板，例如 [? * 2] 或一个过程的名字

## Values that nothing takes, and values that are missing

unused-value = 你没有说要拿 { $value } 做什么
unused-result = 你没有说要拿这个值做什么
no-closing-quote = 引号只写在一个单词的开头，结尾不用写；要写好几个单词，请用 [方括号]
square-not-curly = 指令要放在 [方括号] 里；花括号表示数组
spaces-around-minus = 要做减法，请在 `-` 的两边都加上空格
print-the-value = 想看到它，就在前面加上 `print`；或者，是不是给前面的命令多写了一个参数？
no-output = { $name } 没有返回值给 { $consumer }
value-needed-here = { $consumer } 在这里需要一个值
command-has-no-value = { $name } 是命令，没有返回值；它前面是不是漏了 { $consumer } 的参数？
macro-returned-nothing = 宏应该返回一个列表，却什么也没返回
macro-returned-non-list = 宏应该返回一个列表，却返回了 { $value }
macro-outputs-list = 宏必须用 `output` 返回一个指令列表，也可以是 `[]`

## Control

outside-procedure = { $name } 只能在过程里使用
use-halt = `halt` 可以结束整个程序
misplaced-tag = tag 后面要跟一个带引号的单词，而且不能放在循环里
bad-for-control = for 需要变量名、起始值和结束值，还可以再加一个步长
for-example = for [i 1 10] [print :i]
bad-clause = 每个分支都是一个列表，开头是它的条件
clause-example = 请写成 `case :n [[[1 2] "few] [else "many]]` 或 `cond [[[:n < 3] "few] [else "many]]`
missing-test = iftrue 或 iffalse 前面没有 test
run-test-first = 请先运行 `test 条件`

## A number that may be meant as an input

opcode-after-call = 这个数会被当作操作码，而不是前面那条命令的参数
sides-in-list = 两条边长要放在列表里，例如 `knight [5 6]`；如果它是操作码，请另起一行
more-inputs-in-parentheses = 要多给几个参数，请把整个调用放进圆括号：(sum 1 2 3)

## Variables

unset-variable = 程序里没有任何地方给 { $name } 赋值
similar-variable = 你是不是想写 `:{ $similar }`？
set-variable-first = 请先给它赋值，例如 `赋值 "{ $name } 10`（英文是 `make`）
colon-without-name = `:` 后面需要一个名字
no-space-after-colon = 它和变量名之间不要加空格
slot-outside-template = { $name } 代表模板的参数，例如 `map [? * 2] [1 2 3]`

## What an unknown name may have meant

variable-name-or-value = 变量的名字写成 `"{ $typed }`，变量的值写成 `:{ $typed }`
assign-with-make = 给变量赋值要写 `make "{ $typed } 值`，取它的值要写 `:{ $typed }`
add-colon = 要取这个变量的值，请写 `:{ $typed }`
space-before-input = 请在参数前面加一个空格：`{ $spaced }`
quote-name = 要把它当作名字，请在前面加上引号：`"{ $typed }`
similar-procedure = 你是不是想写 `{ $similar }`？
quote-word = 要表示这个单词本身，请写 `"{ $typed }`；好几个单词请用 [方括号]；注释以 `;` 开头
define-or-comment = 可以用 `定义 { $typed }`（英文是 `to`）教我怎么做；如果这是一句说明，请在前面加上 `;` 把它变成注释
use-straight-quote = 单词以一个英文双引号开头，结尾不加引号：`"{ $word }`
quote-color = 颜色前面要加引号：`"{ $typed }`
comment-to-line-end = 注释以 `;` 开头，一直到这一行结束
look-alike-character = `{ $odd }`（U+{ $code }）只是看起来像 `{ $plain }`：请切换到英文输入法重新输入
invisible-character = 它里面有一个看不见的字符 U+{ $code }：请重新输入这个单词
written-number-too-big = 这个数太大了：最大的数大约是 1.8e308
board-size-is-list = 棋盘的大小要写成列表，例如 `knight [5 6]`；要做乘法，请写 `*`
shape-of-number = 数里只能有数字和一个小数点，后面要加空格；要做乘法，请写 `*`

## Habits from other languages

use-ifelse = 请写成 `如果否则 条件 [成立时做的事] [不成立时做的事]`（英文是 `ifelse`）
use-to = 定义过程时，先写 `to 名字 :参数`，再写每一行指令，最后写 `end`
use-output = `output 值` 结束过程并返回一个值，`stop` 只结束过程
use-logo-name = 你是不是想写 `{ $name }`？
forward-or-comment = 你是不是想写 `forward`？如果这是一句说明，请在前面加上 `;` 把它变成注释
turn-right-or-left = 要转弯，请写 `右转 90` 或 `左转 90`
instructions-in-brackets = `{ $name }` 的指令要放在方括号里，比如 `[前进 100 右转 90]`
use-make = 给变量赋值要写 `make "名字 值`
use-not = “不等于”写成 `A <> B`，“不成立”写成 `not A`
use-power = 请写成 `power A B`
only-at-repl = 它只能在交互模式里使用，而且要单独占一行
hash-is-no-comment = 在这里，`#` 不表示注释
start-with-semicolon = 请用 `;` 开头
stray-prompt = 这个 `?` 不起任何作用
remove-prompt = 如果它是复制过来的提示符，请把它删掉
equals-in-make = 给变量赋值不用写 `=`
make-example = 请写成 `make "名字 值`
bad-dotimes-control = dotimes 需要一个列表，里面是名字和次数，例如 [i 10]
loop-needs-name = 这种循环的开头是带引号的变量名，例如 "i
