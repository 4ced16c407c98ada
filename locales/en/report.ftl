### The limit on nesting, the words around a diagnostic, and the lines of a trace.

nested-too-deep = brackets and calls nest more than { $limit } deep here
move-inner-part = move the inner part into a procedure or a variable
called-at =
    { $times ->
        [1] in { $procedure }, called at { $location }
       *[other] in { $procedure }, called { $times } times at { $location }
    }
called-by-computed-code =
    { $times ->
        [1] in { $procedure }, called by computed code
       *[other] in { $procedure }, called { $times } times by computed code
    }
loaded-at =
    { $times ->
        [1] loaded at { $location }
       *[other] loaded { $times } times at { $location }
    }
loaded-by-computed-code =
    { $times ->
        [1] loaded by computed code
       *[other] loaded { $times } times by computed code
    }
calls-left-out = ... { $count } more calls ...
error-label = error
warning-label = warning
help-label = help
note-label = note
traced-move = { $call }  -> at { $place } facing { $heading }
traced-stop = { $name } stops
traced-output = { $name } outputs { $value }
