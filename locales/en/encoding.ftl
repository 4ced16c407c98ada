### Why the bytes of a file are not text.

rich-text-file = it is a rich text (RTF) document, not plain text; save the program as plain text (UTF-8)
zip-file = it is a zip archive or an office document, not plain text; save the program as plain text (UTF-8)
office-file = it is an office document, not plain text; save the program as plain text (UTF-8)
pdf-file = it is a PDF document, not plain text; save the program as plain text (UTF-8)
picture-file = it is a picture, not plain text; save the program as plain text (UTF-8)
utf32-file = it is UTF-32, not plain text; save the program as plain text (UTF-8)
binary-file = it holds binary data, not plain text
invalid-text = it is not valid { $encoding }; save it as UTF-8, or name its encoding
unknown-encoding = `{ $label }` is no encoding that I can read; try utf-8, utf-16, windows-1252, gbk or shift_jis
unmarked-utf16 = it looks like { $encoding } without a byte order mark; save it as UTF-8, or name its encoding
encodings-feature-missing = only UTF-8 and UTF-16 can be read without the `encodings` feature of turtle-logo; save it as UTF-8, or enable that feature
