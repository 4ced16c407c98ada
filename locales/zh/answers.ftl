### 检查谜题答案时的说法。

## 读不出的答案

answer-no-tour = 没有找到步数表，也没有找到格子的列表
answer-no-queens = 没有找到摆着皇后的棋盘，也没有找到列号或格子的列表
answer-no-tour-drawn = 没有画出标着步数的棋盘
answer-no-queens-drawn = 没有画出摆着皇后的棋盘
answer-readings-disagree = 答案用两种方式给出，但互相矛盾：一种是“{ $one }”，另一种是“{ $other }”
answer-or-step = 最后一个棋盘是对的，但分不清第 { $number } 个棋盘是答案还是中间步骤：{ $fault }
answer-too-many-to-count = { $size } 的解太多，无法检查是否齐全

## 两种谜题

answer-numbered = 第 { $number } 个答案：{ $fault }
answer-square = 第 { $row } 行第 { $column } 列
answer-wrong-board = 棋盘是 { $found }，而不是 { $demanded }
answer-uneven-row = 第 { $row } 行有 { $width } 格，而不是 { $columns } 格

## 骑士

answer-closed-tour = { $size } 的闭合路线
answer-open-tour = { $size } 的不闭合路线
answer-symmetric-tour =
    { $symmetry ->
        [quarter-turn] { $tour }，旋转 90 度后不变
        [half-turn] { $tour }，旋转 180 度后不变
       *[mirror] { $tour }，是轴对称的
    }
answer-magic-tour =
    { $magic ->
        [magic] { $tour }；它是幻方：各行、各列和两条对角线的和都相等
       *[semi-magic] { $tour }；它是半幻方：各行的和相等，各列的和也相等
    }
answer-several-tours = { $count } 条不同的路线；最后一条是 { $last }
answer-stops-short = 共 { $area } 格，只走了 { $length } 格
answer-number-twice = 数字 { $number } 出现了两次
answer-number-missing = 缺少数字 { $number }
answer-no-knight-move = 从 { $from } 到 { $to } 不符合骑士的走法
answer-no-leap = 从 { $from } 到 { $to } 不符合跳子 { $leaper } 的走法
answer-step-off-board = 第 { $step } 步走出了棋盘
answer-step-on-hole = 第 { $step } 步落在了空洞上
answer-same-square = 第 { $earlier } 步和第 { $step } 步经过同一格
answer-wrong-start = 路线从{ $found }出发，而不是{ $demanded }（从 1 数起）
answer-wrong-end = 路线在{ $found }结束，而不是{ $demanded }（从 1 数起）
answer-not-closed = 路线不闭合：{ $reason }

## 皇后

answer-one-solution = { $side } 皇后问题的一个解
answer-solutions = { $count } 个解，各不相同
answer-not-square = 棋盘是 { $size }，不是正方形
answer-queen-off-board = 第 { $number } 个皇后在棋盘之外
answer-queens-attack =
    { $line ->
        [row] { $first }和{ $second }的皇后在同一行（从 1 数起）
        [column] { $first }和{ $second }的皇后在同一列（从 1 数起）
       *[diagonal] { $first }和{ $second }的皇后在同一条斜线上（从 1 数起）
    }
answer-queen-in-hole = { $square }的皇后站在空洞上（从 1 数起）
answer-queens-missing = 边长为 { $side } 的棋盘上只有 { $count } 个皇后
answer-given-queen-missing = 缺少给定在{ $square }的皇后（从 1 数起）
answer-repeats = 第 { $number } 个答案和第 { $earlier } 个重复
answer-solutions-missing = 共有 { $total } 个解，只给出了 { $count } 个
answer-counts-from-one = 列号从 0 数起；要从 1 数起，请写 `(drawqueens [...] [origin 1])`，或者给 `drawboard` 加上选项 `origin 1`
