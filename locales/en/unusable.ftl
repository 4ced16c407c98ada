### Why an input cannot be used, and what to write in its place.

division-by-zero = nothing can be divided by zero
negative-power-of-zero = 0 has no negative power
fractional-power = a negative number has only whole powers
lost-digits = a float this big has lost its last digits, so keep to whole numbers: `int :n / 10` in one expression is exact, and so is `power 10 20`
reversed-range = the lower end comes first
name-too-long = a name may have at most 16 MiB
label-too-long = a label that is measured may have at most 4 MiB
read-only-file = it was opened only for reading
save-is-not-for-pictures = this saves procedures and variables; `savepict` saves the picture
similar-color = did you mean `"{ $similar }`?
similar-option = did you mean `{ $similar }`?
no-items = { $sequence } has no items
item-range = { $sequence } has items { $first } to { $last }
commas-in-list = { $needs }; put spaces between them, not commas
variable-in-list = { $needs }; brackets keep :x as it is, so write (list :x :y)
call-in-list = { $needs }; nothing inside brackets is worked out, so write (list ...)
goto-without-tag = the same procedure needs a `tag` with this name
