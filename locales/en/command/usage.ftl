### The mistakes that clap finds in a command line, for a translation that lacks them. In English, clap words them itself.

usage-unknown-argument = unexpected argument `{ $argument }`
usage-unknown-subcommand = there is no subcommand `{ $argument }`
usage-repeated = `{ $argument }` can be given only once
usage-conflict = `{ $argument }` can't be used with `{ $others }`
usage-missing-argument = `{ $argument }` is missing
usage-missing-value = `{ $argument }` needs a value after it
usage-extra-value = `{ $argument }` has no use for the value `{ $value }`
usage-bad-value = `{ $value }` is not a value for `{ $argument }`
usage-bad-value-because = `{ $value }` is not a value for `{ $argument }`: { $reason }
usage-needs-whole-number = give a whole number in the allowed range
usage-not-utf8 = an argument is not UTF-8
usage-possible-values = tip: choose from { $values }
usage-similar = tip: did you mean `{ $similar }`?
usage-after-dashes = tip: if `{ $argument }` is a value, write `-- { $argument }`
usage-see-help = For more information, try `--help`.
