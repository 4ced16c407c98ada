### Why a name is not changed, or a script not formatted.

nothing-to-rename = only a procedure or a variable that this program makes can be renamed
not-a-name = `{ $name }` can't be a name: use letters, digits, `_` and `.`, without spaces or `-`
name-is-taken = `{ $name }` already means something here, so the program would change
name-reads-otherwise = with the name `{ $name }`, some words of the program would mean something else
name-is-special = `{ $name }` means something to Logo itself, so the program would change
name-in-data = line { $line } has `{ $name }` as data that the program may run or use as a name, so the program might change
name-is-computed = `{ $call }` in line { $line } gets a name or code that is known only when the program runs, so I can't find every use
name-is-shown = `{ $call }` in line { $line } can show the name `{ $name }`, so the output might change
procedure-is-computed = `{ $call }` in line { $line } changes the procedures while the program runs, so I can't find every use
loaded-file-unknown = I can't tell what line { $line } will load, so I can't find every use
rename-in-workspace = a saved workspace has names that I can't change
in-other-script = in the script { $file }, { $problem }
broken-shape = line { $line } must be mended first: { $problem }
cannot-prove-same = I can't prove that the formatted program would be the same
