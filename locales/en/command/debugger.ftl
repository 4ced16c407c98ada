### The debugger.

debugger-help =
    /step               run one statement, into any procedure that it calls
    /next               run one statement, with all that it calls
    /out                run until this procedure has returned
    /go                 run on to a breakpoint, an error or the end
    /back [N]           go back one step, or N
    /previous           go back one statement, over all that it called
    /rewind             go back to the last breakpoint
    /why NAME           go back to the statement that last changed a variable
    /break LINE|NAME    stop at a line, or in a procedure; add `if :n = 3` for a condition
    /watch NAME         stop when a variable changes
    /break, /clear      list the breakpoints; forget them, or the one that you name
    /where, /vars       the calls that are running; the variables
    /undo               bring back the future that an entry has replaced
    /quit               end the run
    Enter repeats the last of these, and a first letter is enough: /b is /back, /w is /where.
    Anything else is Logo, run in the stopped call.
how-to-step = Enter runs one statement; /help lists the commands.
how-to-go-on = Type Logo to look around, and /go to go on.
how-to-quit = /quit ends the run.
run-has-ended = The run has ended. /back goes back into it, and Enter leaves the debugger.
variables-as-they-were = The variables are as they were. /back goes to before the error, and /go ends the run.
new-future = that starts a new future from this step; /undo brings back the old one
paused-at-error = paused at the error

## Commands that cannot be obeyed

write-back = write `/back`, or `/back 10` for ten steps
write-where = write `/where`, `/where 50` for fifty calls, or `/where all`
write-break = write a line, a procedure or FILE:LINE, as in `/break 4` or `/break tree if :size < 20`
write-condition = write a condition after `if`, as in `/break 4 if :n = 3`
command-needs-variable = /{ $name } needs a variable's name, as in `/{ $name } size`
no-future-to-undo = no entry has started a new future
no-earlier-change = no earlier statement has given :{ $name } its value
no-earlier-breakpoint = there is no earlier breakpoint, so this is the first step
command-takes-nothing = /{ $name } takes nothing after it
no-such-command = there is no command /{ $typed }; /help lists them
go-back-first = the run has ended; type /back first
nothing-to-repeat = type /go to go on, or /help
cannot-step = only a run under --debug, or after `debug` at the REPL, can do that; /go goes on
first-step = this is the first step

## Breakpoints

breakpoint-at-line = breakpoint at { $file }:{ $line }
breakpoint-in-procedure = breakpoint in { $name }
breakpoint-on-variable = watching :{ $name }
breakpoint-with-condition = { $breakpoint } if { $condition }
breakpoint-cleared = cleared: { $breakpoint }
no-breakpoint-there = there is no breakpoint at { $place }; /break lists them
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
        [condition] breakpoint whose condition has failed, { $place }
        [interrupt] interrupted { $place }
       *[step] stopped { $place }
    }
stop-with-step = { $stop } (step { $step })
place = at { $location }
place-in-procedure = at { $location }, in { $name }
computed-place = in computed code
computed-place-in-procedure = in computed code, in { $name }
call-with-variables = { $place } with { $variables }
more-left-out = ... and { $more } more, which `/where all` shows
turtle-state =
    { $is_pen_down ->
        [true] turtle at [{ $x } { $y }] facing { $heading }, pen down
       *[false] turtle at [{ $x } { $y }] facing { $heading }, pen up
    }
variable-without-value = { $name } has no value
variable-changed = changed: { $variable }
procedure-output = { $name } outputs { $value }
values-cut = `/vars NAME` shows all of a long value
variables-of-call = in { $name }
variables-of-caller = in its caller { $name }
variables-of-top-level = at the top level
no-variables = there are no variables yet
