//! Ways in which programs print boards and lists.

/// The text of each square, row by row.
pub type Cells = Vec<Vec<String>>;
pub type Square = (usize, usize);

fn rows(cells: &Cells, row: impl Fn(usize, &[String]) -> String) -> String {
    cells.iter().enumerate().map(|(index, cells)| row(index, cells) + "\n").collect()
}

fn padded(cells: &[String], after: &str) -> String {
    cells.iter().map(|cell| format!("{cell:>3}{after}")).collect()
}

fn ruler(cells: &Cells, label: fn(usize) -> String) -> String {
    padded(&(0..cells[0].len()).map(label).collect::<Vec<_>>(), "")
}

fn letter(index: usize) -> String {
    char::from(b'a' + index as u8).into()
}

fn nested(cells: &Cells, open: &str, between: &str, close: &str) -> String {
    let rows: Vec<_> = cells.iter().map(|row| format!("{open}{}{close}", row.join(between))).collect();
    format!("{open}{}{close}\n", rows.join(between))
}

fn framed(cells: &Cells, [joint, stroke, bar]: [&str; 3]) -> String {
    let rule = format!("{joint}{}", format!("{}{joint}", stroke.repeat(3)).repeat(cells[0].len()));
    format!("{rule}\n{}", rows(cells, |_, row| format!("{bar}{}\n{rule}", padded(row, bar))))
}

fn full_width(text: &str) -> String {
    text.chars()
        .map(|sign| if sign.is_ascii_graphic() { char::from_u32(sign as u32 + 0xFEE0).unwrap() } else { sign })
        .collect()
}

pub const TABLES: &[fn(&Cells) -> String] = &[
    |cells| rows(cells, |_, row| row.join(" ")),
    |cells| rows(cells, |_, row| row.join("\t") + "\t"),
    |cells| rows(cells, |_, row| row.join(",") + ","),
    |cells| rows(cells, |_, row| padded(row, "") + "\n"),
    |cells| rows(cells, |_, row| format!("[{}]", row.join(", "))),
    |cells| rows(cells, |_, row| row.iter().map(|cell| format!("[{cell:>2}]")).collect()),
    |cells| rows(cells, |index, row| format!("Row {}: {}", index + 1, row.join(" "))),
    |cells| rows(cells, |index, row| format!("{} {}", letter(index), padded(row, ""))),
    |cells| rows(cells, |index, row| format!("{} | {}", padded(row, ""), cells.len() - index)),
    |cells| rows(cells, |_, row| row.iter().map(|cell| format!("\x1b[1;44m{cell:>3}\x1b[0m")).collect()),
    |cells| full_width(&rows(cells, |_, row| padded(row, ""))),
    |cells| format!("Start (row column): {}", rows(cells, |_, row| padded(row, ""))),
    |cells| format!("Size? 8 8\n{}", rows(cells, |_, row| padded(row, ""))),
    |cells| format!("3 4\n{}64\n", rows(cells, |_, row| padded(row, ""))),
    |cells| format!("{0}\n{1}{0}\n", "*".repeat(30), rows(cells, |_, row| padded(row, ""))),
    |cells| {
        format!(
            "  {}\n{}",
            ruler(cells, |at| at.to_string()),
            rows(cells, |index, row| format!("{index:2}{}", padded(row, "")))
        )
    },
    |cells| {
        let (ruler, rule) = (ruler(cells, |at| (at + 1).to_string()), "-".repeat(3 * cells[0].len()));
        format!(
            "   |{ruler}\n---+{rule}\n{}",
            rows(cells, |index, row| format!("{:2} |{}", index + 1, padded(row, "")))
        )
    },
    |cells| {
        let row = |index, row: &[String]| format!("{0:2}{1} {0}", cells.len() - index, padded(row, ""));
        format!("  {0}\n{1}  {0}\n", ruler(cells, letter), rows(cells, row))
    },
    |cells| framed(cells, ["+", "-", "|"]),
    |cells| framed(cells, ["┼", "─", "│"]),
    |cells| nested(cells, "[", ", ", "]"),
    |cells| nested(cells, "[", " ", "]"),
    |cells| nested(cells, "{", " ", "}@0"),
    |cells| format!("[{}]\n", rows(cells, |_, row| format!(" [{}]", padded(row, ""))).trim()),
];

fn each(squares: &[Square], between: &str, square: impl Fn(usize, usize, usize) -> String) -> String {
    squares
        .iter()
        .enumerate()
        .map(|(index, &(row, column))| square(index + 1, row, column))
        .collect::<Vec<_>>()
        .join(between)
        + "\n"
}

/// Each takes the squares and the number of rows.
pub const SQUARE_LISTS: &[fn(&[Square], usize) -> String] = &[
    |squares, _| each(squares, " ", |_, row, column| format!("({row},{column})")),
    |squares, _| each(squares, " -> ", |_, row, column| format!("({}, {})", row + 1, column + 1)),
    |squares, _| format!("[{}]\n", each(squares, " ", |_, row, column| format!("[{row} {column}]")).trim()),
    |squares, _| each(squares, "; ", |_, row, column| format!("{row},{column}")),
    |squares, _| each(squares, "\n", |_, row, column| format!("{row},{column}")),
    |squares, _| each(squares, "\n", |_, row, column| format!("{} {}", row + 1, column + 1)),
    |squares, _| each(squares, "\n", |step, row, column| format!("Move {step}: ({row}, {column})")),
    |squares, _| each(squares, "\n", |step, row, column| format!("{step}. row {row} column {column}")),
    |squares, _| each(squares, "\n", |step, row, column| format!("{step:3}{row:3}{column:3}")),
    |squares, _| each(squares, "\n", |step, row, column| format!("第{step}个：第{}行，第{}列", row + 1, column + 1)),
    |squares, _| each(squares, "\n", |_, row, column| format!("x = {column}, y = {row}")),
    |squares, _| each(squares, "\n", |step, row, column| format!("board[{row}][{column}] = {step}")),
    |squares, _| {
        each(squares, "", |step, row, column| format!("({row},{column}){}", if step % 10 == 0 { "\n" } else { " " }))
    },
    |squares, _| each(squares, "\n", |step, row, column| format!("col {column}, row {row}, number {step}, 3 free")),
    |squares, rows| each(squares, "-", |_, row, column| format!("{}{}", letter(column), rows - row)),
    |squares, rows| each(squares, " ", |step, row, column| format!("{step}. {}{}", letter(column), rows - row)),
];

fn joined(columns: &[usize], origin: usize, between: &str) -> String {
    columns.iter().map(|column| (column + origin).to_string()).collect::<Vec<_>>().join(between)
}

pub const COLUMN_LISTS: &[fn(&[usize]) -> String] = &[
    |columns| joined(columns, 0, " ") + "\n",
    |columns| joined(columns, 1, "\t") + "\n",
    |columns| joined(columns, 1, "") + "\n",
    |columns| joined(columns, 1, "-") + "\n",
    |columns| format!("[{}]\n", joined(columns, 0, ", ")),
    |columns| format!("({})\n", joined(columns, 1, ",")),
    |columns| format!("列号：{}\n", joined(columns, 1, "，")),
];

/// The queen, the light square and the dark square.
pub const QUEEN_SIGNS: &[[&str; 3]] = &[
    ["Q", ".", "."],
    ["Q", "*", "*"],
    ["*", ".", "."],
    ["X", "O", "O"],
    ["#", "-", "-"],
    ["o", "x", "x"],
    ["1", "0", "0"],
    ["♛", "□", "■"],
    ["●", "○", "○"],
    ["@", "#", "."],
    ["皇后", "空", "空"],
    ["Q", "_", "_"],
    ["Q", "+", "+"],
];

pub const OPENINGS: &[&str] = &[
    "",
    "Enter the size of the board (4-20): 8\nSearching, please wait...\n",
    "**********************\n*  Chess puzzle v1.2 *\n**********************\n\n",
    "请输入起点（行，列）：1 1\n",
    "\x1b[2J\x1b[HRun of 2024-03-15 10:42:07\n\n",
];

pub const CLOSINGS: &[&str] = &[
    "",
    "Success! All 64 squares are right.\n",
    "\nTime: 0.034 s, 27241113 tries\nPress any key to continue . . . ",
    "共 92 种，用时 15 毫秒\n请按任意键继续. . .\n",
    "\nProcess returned 0 (0x0)   execution time : 1.204 s\n",
];
