### Errors of a running program that concern no file, drawing or puzzle.

number-too-big = the result is too big for a number
largest-number = the largest number is about 1.8e308
unknown-procedure = I don't know how to { $name }
is-primitive = { $name } is a primitive
see-help = `help "{ $name }` explains it
thrown-error = Throw "Error
user-error = { $text }
assert-failed = assert failed: this is false
assert-failed-with-reason = assert failed: { $reason }
# The padding puts the caret under the first character that differs, so both values must start in one column.
assert-equal-failed =
    assertequal failed
      actual: { $actual }
    expected: { $expected }
    {"          "}{ $padding }^
