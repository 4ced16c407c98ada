### Text as people save and paste it: encodings, listings of opcodes, and what is not Logo.

rich-text-file = 它是富文本（RTF）文档，不是纯文本；请把程序另存为纯文本（UTF-8）
zip-file = 它是 zip 压缩包或办公文档，不是纯文本；请把程序另存为纯文本（UTF-8）
office-file = 它是办公文档，不是纯文本；请把程序另存为纯文本（UTF-8）
pdf-file = 它是 PDF 文档，不是纯文本；请把程序另存为纯文本（UTF-8）
picture-file = 它是图片，不是纯文本；请把程序另存为纯文本（UTF-8）
utf32-file = 它是 UTF-32 编码，我读不了；请把程序另存为纯文本（UTF-8）
binary-file = 它里面是二进制数据，不是纯文本
invalid-text = 它不是有效的 { $encoding } 文本；请把它另存为 UTF-8，或者指明它的编码
unknown-encoding = 我不认识 `{ $label }` 这种编码；试试 utf-8、utf-16、windows-1252、gbk 或 shift_jis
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
