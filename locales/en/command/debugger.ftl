### The debugger.

debugger-help =
    /step               run one statement, into any procedure that it calls
    /next               run one statement, with all that it calls
    /out                run until this procedure has returned
    /back [N]           undo one step, or N
    /go                 run on to a breakpoint, an error or the end
    /break LINE|NAME    stop at a line, or in a procedure; /break lists, /clear forgets
    /where              the calls that are running
    /vars               the variables
    /quit               end the run
    Enter repeats the last of these, and /s, /n, /o, /b, /g, /w, /v and /q are short for them.
    Anything else is Logo, run in the stopped call.
how-to-step = Enter runs one statement; /help lists the commands.
how-to-go-on = Type Logo to look around, and /go to go on.
how-to-quit = /quit ends the run.
run-has-ended = The run has ended. /back goes back into it, and Enter leaves the debugger.
variables-as-they-were = The variables are as they were. /back goes to before the error, and /go ends the run.
paused-at-error = paused at the error

## Commands that cannot be obeyed

write-back = write `/back`, or `/back 10` for ten steps
command-takes-nothing = /{ $name } takes nothing after it
no-such-command = there is no command /{ $typed }; /help lists them
go-back-first = the run has ended; type /back first
nothing-to-repeat = type /go to go on, or /help
cannot-step = only a run under --debug, or after `debug` at the REPL, can do that; /go goes on
first-step = this is the first step

## Breakpoints

breakpoint-at-line = breakpoint at { $file }:{ $line }
breakpoint-in-procedure = breakpoint in { $name }
no-breakpoints = there are no breakpoints; `/break 4` sets one
breakpoints-cleared = there are no breakpoints now
break-in-builtin = { $procedure } is built in; give a line, or a procedure of your own
no-procedure-yet = there is no procedure { $procedure } yet
no-statement-from = { $name } has no statement from line { $line } on

## Where a run stands

stop =
    { $reason ->
        [error] stopped at the error { $place }
        [pause] paused { $place }
        [breakpoint] breakpoint { $place }
        [interrupt] interrupted { $place }
       *[step] stopped { $place }
    }
stop-with-step = { $stop } (step { $step })
place = at { $location }
place-in-procedure = at { $location }, in { $name }
computed-place = in computed code
computed-place-in-procedure = in computed code, in { $name }
call-with-variables = { $place } with { $variables }
more-left-out = ... and { $more } more
turtle-state =
    { $is_pen_down ->
        [true] turtle at [{ $x } { $y }] facing { $heading }, pen down
       *[false] turtle at [{ $x } { $y }] facing { $heading }, pen up
    }
variable-without-value = { $name } has no value
variables-of-call = in { $name }
variables-of-caller = in its caller { $name }
variables-of-top-level = at the top level
no-variables = there are no variables yet
