### What a check says about an answer to a puzzle.

## Answers that cannot be read

answer-no-tour = I found no table of moves and no list of squares
answer-no-queens = I found no board of queens and no list of their columns or squares
answer-no-tour-drawn = no board with numbered moves was drawn
answer-no-queens-drawn = no board with queens was drawn
answer-readings-disagree = the answer is given in two ways that disagree: one is "{ $one }", and the other "{ $other }"
answer-or-step = the last board is right, but I can't tell whether board { $number } is an answer or a step on the way: { $fault }
answer-too-many-to-count = { $size } has too many solutions to check that all are there

## Both puzzles

answer-numbered = answer { $number }: { $fault }
answer-square = row { $row }, column { $column }
answer-wrong-board = the board is { $found }, not { $demanded }
answer-uneven-row = row { $row } has { $width ->
        [one] 1 square
       *[other] { $width } squares
    }, not { $columns }

## The knight

answer-closed-tour = a closed tour of { $size }
answer-open-tour = an open tour of { $size }
answer-symmetric-tour = { $symmetry ->
        [quarter-turn] { $tour }, symmetric under a quarter turn
        [half-turn] { $tour }, symmetric under a half turn
       *[mirror] { $tour }, with mirror symmetry
    }
answer-magic-tour = { $magic ->
        [magic] { $tour }; it is magic: all rows, columns and both diagonals have one sum
       *[semi-magic] { $tour }; it is semi-magic: all rows have one sum, and so have all columns
    }
answer-several-tours = { $count } different tours; the last is { $last }
answer-stops-short = stops at { $length } of { $area }
answer-number-twice = the number { $number } appears twice
answer-number-missing = the number { $number } is missing
answer-no-knight-move = { $from } to { $to } is no knight's move
answer-no-leap = { $from } to { $to } is no move of the leaper { $leaper }
answer-step-off-board = step { $step } is off the board
answer-step-on-hole = step { $step } lands on a hole
answer-same-square = steps { $earlier } and { $step } visit the same square
answer-wrong-start = the tour starts on { $found }, not on { $demanded } (counting from 1)
answer-wrong-end = the tour ends on { $found }, not on { $demanded } (counting from 1)
answer-not-closed = the tour is not closed: { $reason }

## The queens

answer-one-solution = a solution for { $side ->
        [one] 1 queen
       *[other] { $side } queens
    }
answer-solutions = { $count } solutions, all different
answer-not-square = the board is { $size }, which is not square
answer-queen-off-board = queen { $number } is off the board
answer-queens-attack = { $line ->
        [row] the queens on { $first } and { $second } share a row (counting from 1)
        [column] the queens on { $first } and { $second } share a column (counting from 1)
       *[diagonal] the queens on { $first } and { $second } share a diagonal (counting from 1)
    }
answer-queen-in-hole = the queen on { $square } stands on a hole (counting from 1)
answer-queens-missing = has { $count ->
        [one] 1 queen
       *[other] { $count } queens
    } on a board of { $side }
answer-given-queen-missing = the given queen on { $square } is missing (counting from 1)
answer-repeats = answer { $number } repeats answer { $earlier }
answer-solutions-missing = has only { $count } of the { $total } solutions
answer-counts-from-one = columns are counted from 0; to count from 1, write `(drawqueens [...] [origin 1])`, or give `drawboard` the option `origin 1`
