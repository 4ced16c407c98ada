//! The small programs in `tests/cases`, each run through the command.

use libtest_mimic::Trial;
use serde::Deserialize;
use turtle_logo::difference;

use crate::common::encode;
use crate::common::folder::{Exited, Folder};
use crate::common::outcome::Program;
use crate::{files_in, identifier, trial};

/// A `[[case]]`. Only `name` and `source` are required.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Case {
    /// In the file, a title. Once loaded, `FILE::TITLE` as it stands in the names of tests.
    pub name: String,
    source: String,
    /// The extension that the script is saved with. The default is `turtle`.
    ext: Option<String>,
    /// The encoding that the script is saved in. The default is UTF-8.
    encoding: Option<String>,
    /// The command's arguments after the script's name.
    #[serde(default)]
    pub args: Vec<String>,
    #[serde(default)]
    input: String,
    input_encoding: Option<String>,
    /// The value of `LANG`.
    locale: Option<String>,
    /// The whole standard output. Blanks at the ends of lines and of the text do not count.
    #[serde(default)]
    out: String,
    #[serde(default)]
    pub status: i32,
    /// Texts that standard error must hold, in any letter case. An empty list means that it must be empty.
    pub err: Option<Vec<String>>,
    /// The most resident memory that the process may take.
    megabytes: Option<u64>,
    /// Whether the case needs an optimised build. Its tests are then ignored.
    #[serde(default)]
    pub slow: bool,
    /// Why the case cannot be compared with a run in slices. Without a reason, it must take part.
    pub not_in_slices: Option<String>,
}

#[derive(Deserialize)]
struct CaseFile {
    case: Vec<Case>,
}

pub fn all() -> Vec<Case> {
    let mut cases = Vec::new();
    for (file, text) in files_in("tests/cases", &["toml"]) {
        let CaseFile { case } = toml::from_str(&text).unwrap_or_else(|error| panic!("{file}: {error}"));
        let subject = file.trim_end_matches(".toml");
        cases.extend(
            case.into_iter().map(|case| Case { name: format!("{subject}::{}", identifier(&case.name)), ..case }),
        );
    }
    cases
}

pub fn trials(cases: &[Case]) -> Vec<Trial> {
    cases.iter().map(|case| case.trial("cases", Case::check)).collect()
}

impl Case {
    /// The test of this case by one check.
    pub fn trial(&self, check_name: &str, check: fn(&Self)) -> Trial {
        let case = self.clone();
        trial(format!("{check_name}::{}", self.name), move || check(&case)).with_ignored_flag(self.slow)
    }

    /// The case for the library. The flags that choose how a script is read go into its first line.
    pub fn program(&self) -> Program {
        let settings =
            self.args.chunks(2).filter(|flag| ["--like", "--lang", "--floor", "--stroke"].contains(&&*flag[0]));
        let settings = settings.flatten().cloned().collect::<Vec<_>>().join(" ");
        let has_own = settings.is_empty() || self.source.starts_with("; turtle:");
        let source = if has_own { self.source.clone() } else { format!("; turtle: {settings}\n{}", self.source) };
        Program { input: self.input.clone(), ..Program::new(&self.file_name(), &source) }
    }

    fn file_name(&self) -> String {
        format!("program.{}", self.ext.as_deref().unwrap_or("turtle"))
    }

    fn check(&self) {
        let folder = Folder::empty();
        folder.write(&self.file_name(), encode(&self.source, self.encoding.as_deref().unwrap_or("utf-8")));
        let mut command = folder.command(&[&self.file_name()]);
        command.args(&self.args).env("LANG", self.locale.as_deref().unwrap_or("C"));
        let ran = Exited::of(command, &encode(&self.input, self.input_encoding.as_deref().unwrap_or("utf-8")))
            .assert_status(self.status);
        if let Some(difference) = difference(&self.out, &ran.out) {
            panic!("{difference}\n{}", ran.err);
        }
        if let Some(texts) = &self.err {
            assert!(!texts.is_empty() || ran.err.is_empty(), "standard error is not empty:\n{}", ran.err);
            for text in texts {
                assert!(ran.err.to_lowercase().contains(&text.to_lowercase()), "no {text:?} in:\n{}", ran.err);
            }
        }
        assert!(self.megabytes.is_none_or(|most| ran.megabytes <= most), "it took {} MB", ran.megabytes);
    }
}
