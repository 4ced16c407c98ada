### The frame of `--help`, for a translation that lacks it. In English, clap lays out the page itself.
###
### The descriptions are in the doc comments that clap reads. A translation gives a command `about-COMMAND`, and
### `examples-COMMAND` if the English has examples. An argument has `flag-FIELD`, or `flag-COMMAND-FIELD` where one
### field's name has several meanings. A custom heading has `heading-HEADING`.

help-usage = Usage:{" "}
help-commands = Commands:
help-arguments = Arguments:
help-options = Options:
help-with-default = { $text } [default: { $default }]
help-with-values = { $text } [possible values: { $values }]
