### Mistakes in the shape of a script: its brackets, expressions, opcodes and definitions.

## Brackets and bars

unclosed-bracket = this `{ $open }` is never closed
bracket-in-comment = the `{ $close }` on this line is inside a comment; to keep a `;` or `#` as text, write `\;` or `\#`
close-before-end = add a `{ $close }` before the procedure's `end`
close-before-program-ends = add a `{ $close }` before the end of the program
stray-bracket = this `{ $close }` closes nothing
remove-bracket = remove it, or add the bracket that it should close
mismatched-bracket = this `{ $close }` does not match the `{ $open }` at line { $line }, column { $column }
unclosed-bar = this `|` is never closed
how-bars-work = bars go around a word, as in "|two words|; for a bar itself, write \|

## Expressions

missing-expression = a value is missing
missing-expression-after = a value is missing after this
stray-parenthesis = this `)` closes nothing
remove-parenthesis = remove it, or add the `(` that it should close
unclosed-parenthesis = this `(` is never closed
close-parenthesis = add a `)` where its expression ends
empty-parentheses = these parentheses are empty
too-much-in-parentheses = too much inside these parentheses
one-value-in-parentheses = they hold one value or one call; to subtract, put a space on both sides of `-`
missing-operand = `{ $operator }` needs a value on each side
equals-compares = one `=` compares, and `make "x 1` sets a variable
comment-with-semicolon = a comment starts with `;`
power-not-stars = for a power, write `power A B`
misplaced-comma = a comma may only stand after an opcode
spaces-not-commas = separate inputs with spaces, and write decimals with a point: 2.5

## Opcodes

unknown-opcode = { $number } is not an opcode
known-opcodes = the opcodes are 1 pen up, 2 pen down, 3 right, 4 left, 5,N forward, 6 print the floor and 9 end
missing-distance = opcode 5 needs a distance
distance-example = 5,10 goes forward across 10 cells

## Definitions

bad-procedure-name = `to` needs a plain word as the procedure's name
definition-example = a definition starts like `to square :size`
minus-in-name = the `-` in this name is read as a minus wherever it is used
join-name = join the words with `_` or `.`, as in `{ $joined }`
missing-end = the procedure { $name } has no `end`
add-end = put `end` on a line of its own after the procedure's last line
bad-procedure-text = a procedure's text is a list of lists
procedure-text-example = its inputs come first, then its lines: [[x] [output :x + 1]]
input-after-count = nothing may follow the number of inputs in a title
bad-input-count = this number of inputs does not fit the title
unnamed-input = an input needs a name
punctuation-in-title = a title has its inputs' names with only spaces between them
rest-input-not-last = the rest input must come last
required-after-optional = required inputs come before optional ones
title-example = a title reads like `to name :required [:optional 1] [:rest]`
stray-end = this `end` has no `to` before it
misplaced-definition = a definition must start its own line, outside all brackets and procedures
shape-of-definition = a definition is `to NAME`, then its lines, then `end`
mixed-brackets = a list that starts with `[` must end with `]`, not with `】`
