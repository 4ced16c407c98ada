//! Opens a text in the user's editor, as `$VISUAL` or `$EDITOR` names it, for `edit`.

use std::io;
use std::path::Path;
use std::process::Command;

use crate::system::{interrupt, machine};
use crate::words::words;

/// The command line that starts the editor. `$EDITOR` may hold options and quotes, so a shell reads it. On Windows,
/// only a shell finds a `code` that is really `code.cmd`.
fn shell_words(editor: Option<&str>, path: &Path, is_windows: bool) -> Vec<String> {
    let path = path.to_string_lossy();
    if is_windows {
        return vec!["cmd".into(), "/S".into(), "/C".into(), format!("\"{} \"{path}\"\"", editor.unwrap_or("notepad"))];
    }
    vec!["sh".into(), "-c".into(), format!("{} \"$1\"", editor.unwrap_or("vi")), "sh".into(), path.into()]
}

pub fn edit(text: &str, suffix: &str) -> io::Result<String> {
    let path = tempfile::Builder::new().prefix("turtle-").suffix(suffix).tempfile()?.into_temp_path();
    std::fs::write(&path, text)?;
    let chosen = ["VISUAL", "EDITOR"]
        .into_iter()
        .find_map(|name| std::env::var(name).ok().filter(|editor| !editor.trim().is_empty()));
    let words = shell_words(chosen.as_deref(), &path, cfg!(windows));
    let mut command = Command::new(&words[0]);
    // `cmd` does not read the backslashes with which Rust would quote an argument.
    #[cfg(windows)]
    words[1..].iter().for_each(|word| _ = std::os::windows::process::CommandExt::raw_arg(&mut command, word));
    #[cfg(not(windows))]
    command.args(&words[1..]);
    let status = interrupt::while_child_runs(|| command.status())?;
    if !status.success() {
        return Err(io::Error::other(words!("editor-failed", status)));
    }
    let decoded = turtle_logo::decode(&std::fs::read(&path)?, None, machine::locale().as_deref());
    decoded.map(|decoded| decoded.text).map_err(io::Error::other)
}

#[cfg(test)]
mod tests {
    #[test]
    fn on_windows_an_editor_keeps_its_options() {
        let words = super::shell_words(Some("code --wait"), r"C:\My Files\a.lg".as_ref(), true);
        assert_eq!(words.join(" "), r#"cmd /S /C "code --wait "C:\My Files\a.lg"""#);
    }
}
