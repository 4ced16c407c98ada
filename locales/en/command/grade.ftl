### `turtle grade`.

grade-report-kinds = a report's name must end in .html or .csv
grade-skipped = note: skipped { $name }, which is not a submission
grade-no-submissions = there is no submission to grade
grade-solution-failed = note: nothing was graded, because the solution itself does not run to its end
grade-summary = { $total } graded: { $same } same, { $different } different, { $error } with an error, { $limit } over a limit
grade-title = Submissions for { $name }
grade-allowed = Allowed to differ: { $list }
grade-solution = Solution
grade-drawing = Drawing
grade-difference = Difference from the solution
grade-missing = missing
grade-extra = extra
grade-no-picture = no picture
grade-back = All submissions
grade-shared = shared
grade-files = Files: { $list }
grade-exercise-failed = note: nothing was graded, because the exercise itself has a mistake
grade-student = Student
grade-right = Right
