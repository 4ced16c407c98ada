### Text as people paste it: listings of opcodes, and what is not Logo.

numbers-in-comment = `{ $mark }` 表示注释开始，所以它后面的数不会运行
how-to-divide = 要做除法，请写 `/`；只要整数部分，就再加上 `int`
separate-opcodes = 请用空格、逗号或换行把操作码隔开
kturtle-file = 这是 KTurtle 的文件，而 KTurtle 的语言不是 Logo
kturtle-in-logo = 在 Logo 里，`repeat 4 {"{"} forward 100 turnright 90 {"}"}` 要写成 `repeat 4 [forward 100 right 90]`
color-codes = 这段文字里夹着终端的颜色代码
copy-plain-text = 请按纯文本复制程序，或者在输出它时去掉颜色
pair-without-distance = 这个 5 的括号里没有距离，所以它会把下一个数当作距离
write-pair = 请写成 {"{"}5,10{"}"}
text-after-nine = 9 表示程序结束，所以它后面的内容没有读入
remove-nine = 如果后面的内容也要运行，请删掉这个 9
