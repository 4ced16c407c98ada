### The REPL.

greeting =
    turtle { $version }, { $dialect } dialect. `help` lists the commands; `bye` or Ctrl-D leaves.
    Try: { $example }
unsaved-session = Your last session has work that was not saved: `turtle --resume` brings it back.
no-session = there is no earlier session to resume
resumed =
    Resumed, with { $procedures ->
        [one] { $procedures } procedure
       *[other] { $procedures } procedures
    } and { $variables ->
        [one] { $variables } variable
       *[other] { $variables } variables
    }.
older-sessions = older sessions with unsaved work are in { $folder }; `turtle FILE -i` opens one
too-big-to-keep = the workspace is too big to be kept for --resume; erase some of it, or raise --max-memory
cannot-keep-session = can't keep this session for --resume, but will go on trying: { $reason }
cannot-keep-history = can't keep the history in { $name }
cannot-use-terminal = can't use the terminal: { $reason }
line-not-utf8 = that line is not UTF-8

## Its commands

nothing-to-undo = there is nothing to undo
workspace-reset = The workspace is empty, and the turtle is at home.
reset-can-be-undone = The workspace is empty, and the turtle is at home. `undo` brings everything back.
reset-undone = The workspace is back.
reset-for-good = The workspace is too big for `undo` to bring it back. Reset anyway? [y/N]
debug-needs-code = put the code after it, as in `debug repeat 4 [forward 5 right 90]`
write-animate = write `animate`, `animate off`, or a speed from 1 to 10, as in `animate 7`
animation-needs-screen = animation needs a terminal that can move its cursor
animation-off = Animation is off.
animation-on = Animation is on, at speed { $speed }. `animate off` ends it.
cannot-edit = can't edit: { $reason }; set EDITOR to your editor's command
editor-failed = the editor ended with { $status }
edit-again = `edit` opens your text again

## What `help` says that each command does

at-this-prompt = At this prompt
at-the-repl = At the REPL, { $what }.
repl-debug = runs it a statement at a time, forward and back
repl-undo = takes back the last entry's drawing and moves, or a `reset`
repl-reset = forgets the workspace and the drawing
repl-edit = opens a procedure, or the whole workspace, in $EDITOR
repl-animate = shows the turtle drawing, at a speed from 1 to 10, or `off`
repl-save = writes the workspace and the drawing as a script
repl-load = runs a script in this workspace
repl-help = explains a built-in, a topic or one of your procedures
repl-bye = leaves, as Ctrl-D does; Ctrl-C stops a running program

# A row of the first screen of help. $chinese is the command's Chinese name.
repl-command-row = { $usage }{ $what }
