### Why the bytes of a file are not text.

rich-text-file = 它是富文本（RTF）文档，不是纯文本；请把程序另存为纯文本（UTF-8）
zip-file = 它是 zip 压缩包或办公文档，不是纯文本；请把程序另存为纯文本（UTF-8）
office-file = 它是办公文档，不是纯文本；请把程序另存为纯文本（UTF-8）
pdf-file = 它是 PDF 文档，不是纯文本；请把程序另存为纯文本（UTF-8）
picture-file = 它是图片，不是纯文本；请把程序另存为纯文本（UTF-8）
utf32-file = 它是 UTF-32 编码，我读不了；请把程序另存为纯文本（UTF-8）
binary-file = 它里面是二进制数据，不是纯文本
invalid-text = 它不是有效的 { $encoding } 文本；请把它另存为 UTF-8，或者指明它的编码
unknown-encoding = 我不认识 `{ $label }` 这种编码；试试 utf-8、utf-16、windows-1252、gbk 或 shift_jis
unmarked-utf16 = 它看起来是没有字节顺序标记（BOM）的 { $encoding } 文本；请把它另存为 UTF-8，或者指明它的编码
encodings-feature-missing = 没有启用 turtle-logo 的 `encodings` 特性时，只能读 UTF-8 和 UTF-16；请把它另存为 UTF-8，或者启用这个特性
