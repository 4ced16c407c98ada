### `turtle fmt` and `turtle lsp`.

fmt-left-alone = 没有改动 { $name }：{ $reason }
fmt-cannot-encode = 无法原样保留它的编码；请把它另存为 UTF-8
lsp-not-open = { $name } 没有打开
lsp-open-first = { $name } 也要改，但它不是 UTF-8 编码（看起来是 { $encoding }）：请先用它的编码打开它，或把它另存为 UTF-8
lsp-remove = 删除 “{ $old }”
lsp-replace = 把 “{ $old }” 改成 “{ $new }”
fmt-not-logo = 它的名字不以 .turtle 或 .lg 结尾，而且当作 Logo 来读有错误
