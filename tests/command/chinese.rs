//! Messages in Chinese, and what must not change with them.

use unicode_width::UnicodeWidthStr;

use crate::common::folder::{Exited, Folder};

fn feed(args: &[&str], input: &str) -> Exited {
    Folder::empty().feed(&[&["--lang", "zh"], args].concat(), input)
}

fn run(args: &[&str]) -> Exited {
    feed(args, "")
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "no {part} in:\n{text}"));
}

#[test]
fn an_error_is_chinese_throughout() {
    let ran = run(&["-e", "to f :x\nprint 1 / :x\nend\nf 0"]);
    assert_has(&ran.err, &["错误: ", "提示: 除数不能是 0", "说明: 在 f 里"]);
    assert_has(&run(&["-e", "forever []", "--max-steps", "9"]).err, &["可以用 --max-steps 放宽限制"]);
}

#[test]
fn the_locale_chooses_unless_the_flag_does() {
    let folder = Folder::empty();
    let error = |variable, locale, flags: &[&str]| {
        let mut command = folder.command(&[&["-e", "foward 1"], flags].concat());
        command.env(variable, locale);
        Exited::of(command, b"").err
    };
    for variable in ["LC_ALL", "LC_MESSAGES", "LANG"] {
        assert_has(&error(variable, "zh_CN.UTF-8", &[]), &["你是不是想写 `forward`？"]);
    }
    assert_has(&error("LANG", "zh_CN.UTF-8", &["--lang=en"]), &["did you mean"]);
    assert_has(&error("LANG", "fr_FR.UTF-8", &[]), &["did you mean"]);
}

#[test]
fn the_flag_may_stand_anywhere_but_among_a_scripts_arguments() {
    let folder = Folder::empty();
    for line in ["--lang zh doc fd", "doc --lang=zh fd", "help doc --lang zh", "--lang zh help doc", "doc -h --lang zh"]
    {
        let ran = folder.run_line(line);
        assert!(ran.status == 0 && !ran.out.is_ascii(), "{line}: {ran:?}");
    }
    assert_has(&folder.run(&["-e", "foward 1", "--", "--lang", "zh"]).err, &["did you mean"]);
}

#[test]
fn help_has_no_english_headings_and_fits_the_window() {
    for command in ["run", "check", "test", "doc", "knight", "queens", "completions"] {
        let page = run(&[command, "--help"]).out;
        assert_has(&page, &["用法：turtle", "选项：", "--lang", "显示帮助"]);
        assert!(!["Usage", "Example", "default", "possible"].iter().any(|word| page.contains(word)), "{page}");
        assert!(page.lines().all(|line| line.width() <= 100), "{page}");
    }
}

#[test]
fn wrong_usage_is_explained() {
    let mistakes: [(&[&str], &str); 9] = [
        (&["--wach"], "你是不是想写 `--watch`？"),
        (&["--seed"], "后面需要一个值"),
        (&["--style", "big"], "可以选 plain, boxed"),
        (&["--speed", "11"], "1 到 10 之间的整数"),
        (&["check"], "还缺少"),
        (&["knight", "--all", "--count"], "不能和 `--count` 一起用"),
        (&["knight", "big"], "`big` 不是棋盘的大小"),
        (&["knight", "--start", "z9"], "不在 8x8 的棋盘上"),
        (&["lost.lg"], "无法读取 lost.lg：没有这个文件"),
    ];
    for (args, expected) in mistakes {
        let ran = run(args);
        assert_eq!(ran.status, 2, "{args:?}");
        assert_has(&ran.err, &["错误: ", expected]);
    }
}

#[test]
fn a_puzzles_reason_is_translated_and_its_table_lines_up() {
    assert_has(
        &run(&["knight", "--hole", "a1", "--closed"]).out,
        &["无解：没有闭合的巡游路线：每跳一步都会换一种颜色"],
    );
    let table = run(&["knight", "5", "--compare", "--seed", "1"]).out;
    assert!(table.starts_with("方法") && table.lines().all(|line| line.width() == 64), "{table}");
}

#[test]
fn what_programs_read_stays_the_same() {
    let script = "catch \"error [print 1 / 0] show error catch \"error [openread \"a] show error \
                  show knightsearch 3\nto f\noutput 1\nend\ntrace \"f print f";
    for args in [&["-e", script][..], &["knight", "3", "--json"], &["queens", "3", "--count", "--json"]] {
        let english = Folder::empty().run(args).out;
        assert!(!english.is_empty());
        assert_eq!(run(args).out, english);
    }
    let checked = feed(&["check", "-", "--json"], "foward 1").out;
    assert_has(&checked, &[r#""code":"unknown-procedure""#, r#""severity":"error""#, "我不认识"]);
}

#[test]
fn files_and_pictures_give_their_reasons() {
    assert_has(&run(&["-e", "openread \"a"]).err, &["我打不开 a：程序只能使用"]);
    assert_has(&run(&["-e", "", "-o", "a.svg"]).err, &["警告: 图片是空的"]);
    let folder = Folder::empty();
    folder.write("a.lg", b"print \"\xff");
    let undecodable = |language| folder.run(&["a.lg", "--encoding", "utf-8", "--lang", language]).err;
    assert_has(&undecodable("zh"), &["指明它的编码（用 --encoding）"]);
    assert_has(&undecodable("en"), &["name its encoding with --encoding"]);
}

#[test]
fn the_repl_and_the_debugger_speak_chinese() {
    let ran = feed(&["-i"], "help\nhelp forward\nundo\ndebug print 1\n/vars\n/go\n");
    assert_has(&ran.out, &["入门命令", "在这里还可以用", "让海龟前进"]);
    assert_has(&ran.err, &["没有可以撤销的操作", "（第 1 步）", "已抬笔"]);
}
