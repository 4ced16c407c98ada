### `turtle fmt` and `turtle lsp`.

fmt-left-alone = { $name } was left as it is: { $reason }
fmt-cannot-encode = its encoding would not be kept exactly; save it as UTF-8
lsp-not-open = { $name } is not open
lsp-open-first = { $name } would change too, but it is not UTF-8 (it looks like { $encoding }): open it in its encoding first, or save it as UTF-8
lsp-remove = Remove “{ $old }”
lsp-replace = Change “{ $old }” to “{ $new }”
fmt-not-logo = its name does not end in .turtle or .lg, and as Logo it has errors
