### Mistakes in what a script means, and guesses at what was meant. A run can meet most of them too.

## Calls and their inputs

unsupported-procedure = { $name } is not supported here
builtin-hides-variable = `{ $name }` is a built-in here, not your variable
read-with-colon = for the variable, write `:{ $name }`; if you mean the built-in, give the variable another name
builtin-hides-setter = `{ $name }` is a built-in here, and does not set your variable `{ $variable }`
set-with-make = to set the variable, write `make "{ $variable }`; if you mean the built-in, give the variable another name
too-many-inputs = too many inputs to { $name }
not-enough-inputs = not enough inputs to { $name }
takes-no-inputs = { $name } takes no inputs
builtin-usage = it is used as `{ $name } { $inputs }`
print-floor-or-line = to print the floor use `printfloor`, and for an empty line `print []`
procedure-title = its title is `{ $title }`
native-input-count = it takes { $inputs }
not-enough-template-inputs = not enough inputs to the template
too-many-template-inputs = too many inputs to the template
template-input-count = it names { $named }, and is given { $given }
too-many-inputs-at-once = this needs more than { $most } inputs at once
put-inputs-in-list = put them in a list
bad-input = { $name } doesn't like { $value } as input
needs-instruction-list = it needs a list of instructions in square brackets
needs-template = it needs a template, such as [? * 2] or the name of a procedure

## Values that nothing takes, and values that are missing

unused-value = You don't say what to do with { $value }
unused-result = You don't say what to do with this value
no-closing-quote = a quote starts one word, and needs none to end it; for several words use [brackets]
square-not-curly = instructions go in [square brackets]; curly ones make an array
spaces-around-minus = to subtract, put a space on both sides of `-`
print-the-value = to see it, put `print` before it; or does the call before it have one input too many?
no-output = { $name } didn't output to { $consumer }
value-needed-here = { $consumer } needs a value here
command-has-no-value = { $name } is a command and has no value; is an input to { $consumer } missing before it?
macro-returned-nothing = Macro returned nothing instead of a list
macro-returned-non-list = Macro returned { $value } instead of a list
macro-outputs-list = a macro must `output` a list of instructions, which may be `[]`

## Control

outside-procedure = Can only use { $name } inside a procedure
use-halt = `halt` ends the whole program
misplaced-tag = tag needs a quoted word, and may not stand inside a loop
bad-for-control = for needs a name, a start, an end and perhaps a step
for-example = for [i 1 10] [print :i]
bad-clause = a clause is a list that starts with its test
clause-example = write `case :n [[[1 2] "few] [else "many]]` or `cond [[[:n < 3] "few] [else "many]]`
missing-test = iftrue or iffalse without test
run-test-first = run `test CONDITION` first

## A number that may be meant as an input

opcode-after-call = this number is an opcode, not one more input to the call before it
sides-in-list = two sides go in a list, as in `knight [5 6]`; for an opcode, start a new line
more-inputs-in-parentheses = to give a call more inputs, put it in parentheses: (sum 1 2 3)

## Variables

unset-variable = nothing in the program gives { $name } a value
similar-variable = did you mean `:{ $similar }`?
set-variable-first = give it one first, as in `make "{ $name } 10`
colon-without-name = `:` needs a name
no-space-after-colon = put no space between it and the variable's name
slot-outside-template = { $name } stands for an input of a template, as in `map [? * 2] [1 2 3]`

## What an unknown name may have meant

variable-name-or-value = to name the variable write `"{ $typed }`, and for its value `:{ $typed }`
assign-with-make = to set a variable write `make "{ $typed } VALUE`, and for its value `:{ $typed }`
add-colon = for the value of the variable, write `:{ $typed }`
space-before-input = put a space before the input: `{ $spaced }`
quote-name = to use it as a name, put a quote before it: `"{ $typed }`
similar-procedure = did you mean `{ $similar }`?
quote-word = for the word itself write `"{ $typed }`, and for several words use [brackets]; a comment starts with `;`
define-or-comment = teach me with `to { $typed }`, or if this is a remark, put `;` before it to make it a comment
use-straight-quote = a word starts with one straight double quote, and has none at its end: `"{ $word }`
quote-color = a colour needs a quote before it: `"{ $typed }`
comment-to-line-end = a comment starts with `;` and runs to the end of its line
look-alike-character = `{ $odd }` (U+{ $code }) only looks like `{ $plain }`: type the plain one
invisible-character = it holds the invisible character U+{ $code }: type the word again
written-number-too-big = this number is too big: the largest is about 1.8e308
board-size-is-list = a board's size is a list, as in `knight [5 6]`; to multiply, write `*`
shape-of-number = a number has only digits and one point, with a space after it; to multiply, write `*`

## Habits from other languages

use-ifelse = write `ifelse CONDITION [THIS] [THAT]`
use-to = a procedure is `to NAME :input`, then its lines, then `end`
use-output = `output VALUE` ends a procedure with a value, and `stop` without one
use-logo-name = did you mean `{ $name }`?
forward-or-comment = did you mean `forward`? If this is a remark, put `;` before it to make it a comment
turn-right-or-left = to turn, write `right 90` or `left 90`
instructions-in-brackets = `{ $name }` needs its instructions in square brackets, as in `[forward 100 right 90]`
use-make = `make "name VALUE` sets a variable
use-not = write `A <> B` for not equal, and `not A` for the opposite
use-power = write `power A B`
only-at-repl = it works only at the REPL, alone on its line
hash-is-no-comment = `#` starts no comment here
start-with-semicolon = start it with `;`
stray-prompt = this `?` does nothing
remove-prompt = if it is a prompt that was copied, remove it
equals-in-make = a variable is set without `=`
make-example = write `make "name VALUE`
bad-dotimes-control = dotimes needs a name and a count in a list, such as [i 10]
loop-needs-name = this loop starts with the quoted name of its variable, such as "i
