### Mistakes in the files of exercises.

exercise-none = there is no exercise in this file
exercise-needs-solution = the exercise "{ $title }" has no solution
exercise-add-solution = add a block that opens with ```logo solution, or with ```turtle solution for the floor
exercise-unknown-block = an exercise has no block called `{ $name }`
exercise-blocks = the blocks are `logo solution`, `logo start`, `logo tests`, `rules`, `hint` and `input`
exercise-second-block = this exercise already has a `{ $name }` block
exercise-start-another = each exercise starts with a heading such as `# A square`
exercise-unclosed-block = this block is not closed
exercise-close-block = end it with a line of three backquotes
exercise-same-title = two exercises are called "{ $title }"
exercise-why-titles = answers are kept under an exercise's title, so each needs its own
exercise-too-many = a course may have { $most } exercises, and an exercise as many tests
exercise-unknown-rule = there is no rule `{ $name }`
exercise-rules = the rules are `uses`, `without`, `recursive`, `most`, `allow`, `answer` and `exact`
exercise-bad-rule = I can't read this `{ $name }` rule
exercise-rule-example = write it like `{ $example }`
exercise-not-builtin = `{ $name }` is no built-in, so it cannot be forbidden
exercise-solution-fails = the solution does not pass its own exercise: { $account }
exercise-target-damaged = this target is damaged; get the handout again
exercise-target-too-new = this target is from a newer turtle
exercise-no-such = there is no exercise `{ $name }`: give a title, or a number from 1 to { $count }
