### 练习文件里的错误。

exercise-none = 这个文件里没有练习题
exercise-needs-solution = 练习“{ $title }”没有参考答案
exercise-add-solution = 请加一个以 ```logo solution 开头的代码块；地板上的题用 ```turtle solution
exercise-unknown-block = 练习里没有叫 `{ $name }` 的代码块
exercise-blocks = 代码块有 `logo solution`、`logo start`、`logo tests`、`rules`、`hint` 和 `input`
exercise-second-block = 这道练习已经有一个 `{ $name }` 代码块了
exercise-start-another = 每道练习都以 `# 正方形` 这样的标题开头
exercise-unclosed-block = 这个代码块没有结束
exercise-close-block = 请用一行三个反引号来结束它
exercise-same-title = 有两道练习都叫“{ $title }”
exercise-why-titles = 答案是按练习的标题保存的，所以标题不能重复
exercise-too-many = 一门课程最多有 { $most } 道练习，一道练习最多有同样多的测试
exercise-unknown-rule = 没有 `{ $name }` 这条规则
exercise-rules = 规则有 `uses`、`without`、`recursive`、`most`、`allow`、`answer` 和 `exact`
exercise-bad-rule = 无法理解这条 `{ $name }` 规则
exercise-rule-example = 请写成 `{ $example }` 这样
exercise-not-builtin = `{ $name }` 不是内置命令，不能禁止使用
exercise-solution-fails = 参考答案没有通过它自己的练习：{ $account }
exercise-target-damaged = 这个目标已损坏；请重新获取这份练习
exercise-target-too-new = 这个目标来自更新版本的 turtle
exercise-no-such = 没有 `{ $name }` 这道练习：请给出标题，或 1 到 { $count } 的题号
