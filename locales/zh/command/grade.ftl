### `turtle grade`。

grade-report-kinds = 报告的文件名必须以 .html 或 .csv 结尾
grade-skipped = 说明：跳过了 { $name }，它不是作业
grade-no-submissions = 没有可以批改的作业
grade-solution-failed = 说明：参考答案本身没能运行完，所以没有批改任何作业
grade-summary = 批改了 { $total } 份：{ $same } 份相同，{ $different } 份不同，{ $error } 份出错，{ $limit } 份超限
grade-title = { $name } 的作业
grade-allowed = 允许不同的方面：{ $list }
grade-solution = 参考答案
grade-drawing = 画出的图
grade-difference = 与参考答案的差别
grade-missing = 缺少的
grade-extra = 多出的
grade-no-picture = 没有图
grade-back = 全部作业
grade-shared = 相同的
grade-files = 文件：{ $list }
grade-exercise-failed = 说明：练习本身有错误，所以没有批改任何作业
grade-student = 学生
grade-right = 做对
