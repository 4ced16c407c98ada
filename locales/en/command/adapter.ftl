### `turtle dap`.

## What the editor shows

dap-top-level = top level
dap-end-of-run = end of the run
dap-locals = Locals
dap-globals = Globals
dap-turtle = Turtle
dap-last-output = Last output
dap-no-value = no value
dap-ended = The run has ended
dap-at-end = The run has ended. Step back into it, or continue to leave the debugger.
dap-type-input = The script is waiting for input. Type it here, in the debug console.
dap-new-future = That has changed the past, so the run starts a new future from this step. /undo brings back the old one.

## Requests that cannot be obeyed

dap-unknown-request = there is no request { $command }
dap-bad-arguments = the request's arguments are wrong: { $reason }
dap-only-paths = files must be named by their paths, not by URIs
dap-not-launched = no script is running
dap-launched-already = a script has been launched already
dap-not-stopped = the script must be paused first
dap-not-debugged = the script was started without debugging
dap-no-such-call = that call is no longer running
dap-no-such-variable = there is no such variable here
dap-no-error = the run has not stopped at an error
dap-only-innermost = code runs only in the innermost call; select that first
dap-only-reads = this may only read, and would change or ask something; type it in the debug console
dap-not-variable = only a variable can be changed or watched
dap-hidden-variable = an inner call has its own :{ $name }, which hides this one
