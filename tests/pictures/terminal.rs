//! Previews and `--animate`, on a pseudo-terminal.

use crate::common::folder::Folder;
use crate::common::terminal::Terminal;

fn on_terminal(folder: &Folder, no_color: &str, arguments: &[&str]) -> Terminal {
    let mut command = folder.command(arguments);
    command.env("NO_COLOR", no_color);
    Terminal::of(command)
}

#[test]
fn no_color_keeps_the_frame_and_drops_the_escapes() {
    let folder = Folder::empty();
    let floor = |no_color| {
        let arguments = ["--floor", "1x3", "-e", "2 5,2 6"];
        on_terminal(&folder, no_color, &arguments).rest()
    };
    assert_eq!(floor("1").lines().count(), 3);
    assert!(!floor("1").contains('\x1b') && floor("").contains('\x1b'));
}

#[test]
fn an_interrupted_animation_keeps_its_text_its_picture_and_the_cursor() {
    let folder = Folder::empty();
    let code = "fd 50 print \"started forever [fd 1 rt 1]";
    let arguments = ["--logo", "-e", code, "--animate", "-o", "a.svg"];
    let mut terminal = on_terminal(&folder, "", &arguments);
    terminal.see("started");
    terminal.see("\x1b[?25h");
    terminal.press("\x03");
    let rest = terminal.rest();
    for mode in ["25", "7"] {
        let switches = |to| rest.matches(&format!("\x1b[?{mode}{to}")).count();
        assert_eq!(switches('l'), switches('h'));
    }
    assert!(folder.read("a.svg").unwrap().contains("L0 -50"));
}
