### Text as people paste it: listings of opcodes, and what is not Logo.

numbers-in-comment = `{ $mark }` starts a comment, so the numbers after it would not run
how-to-divide = to divide, write `/`, or `int` and `/` for a whole number
separate-opcodes = separate opcodes with spaces, commas or line ends
kturtle-file = this is a KTurtle file, and KTurtle's language is not Logo
kturtle-in-logo = in Logo, `repeat 4 {"{"} forward 100 turnright 90 {"}"}` is `repeat 4 [forward 100 right 90]`
color-codes = this text holds a terminal's colour codes
copy-plain-text = copy the program as plain text, or print it without colours
pair-without-distance = this 5 has no distance in its brackets, so it takes the next number
write-pair = write it as {"{"}5,10{"}"}
text-after-nine = 9 ends the program, so what follows it was not read
remove-nine = remove this 9 if the rest should run
