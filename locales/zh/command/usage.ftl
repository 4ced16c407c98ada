### The mistakes that clap finds in a command line.

usage-unknown-argument = 不认识参数 `{ $argument }`
usage-unknown-subcommand = 没有 `{ $argument }` 这个子命令
usage-repeated = `{ $argument }` 只能写一次
usage-conflict = `{ $argument }` 不能和 `{ $others }` 一起用
usage-missing-argument = 还缺少 `{ $argument }`
usage-missing-value = `{ $argument }` 后面需要一个值
usage-extra-value = `{ $argument }` 用不到 `{ $value }` 这个值
usage-bad-value = `{ $argument }` 的值不能是 `{ $value }`
usage-bad-value-because = `{ $argument }` 的值不能是 `{ $value }`：{ $reason }
usage-needs-whole-number = 请写一个允许范围内的整数
usage-not-utf8 = 命令行里有不是 UTF-8 编码的参数
usage-possible-values = 提示: 可以选 { $values }
usage-similar = 提示: 你是不是想写 `{ $similar }`？
usage-after-dashes = 提示: 如果 `{ $argument }` 是一个值，请写成 `-- { $argument }`
usage-see-help = 加上 `--help` 可以查看详细说明。
