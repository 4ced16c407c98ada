//! The host of a graded run. It keeps the floor out of the printed text, and grants nothing but `load`.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use cpu_time::ThreadTime;
use turtle_logo::{Clock, Drawing, Host, Platform};

use super::submission::Submission;
use crate::files::Files;
use crate::system::{interrupt, machine};

pub enum GradingHost {
    /// `loaded` gathers the real paths of the files that the solution loads.
    Solution { files: Files, loaded: Vec<PathBuf> },
    /// `program` is the name of the file that runs.
    Submission { submission: Arc<Submission>, program: String, encoding: Option<String> },
}

impl Host for GradingHost {
    fn show_floor(&mut self, _: &Drawing) -> Option<io::Result<()>> {
        Some(Ok(()))
    }

    fn interrupted(&mut self) -> bool {
        interrupt::pressed()
    }

    /// `--timeout` counts the processor's time for this run, which a busy or suspended machine does not add to.
    fn time(&mut self, clock: Clock) -> Option<Duration> {
        (clock == Clock::Monotonic).then(|| ThreadTime::try_now().map(|time| time.as_duration()).unwrap_or_default())
    }

    fn platform(&self) -> Platform {
        let locale = match self {
            Self::Solution { files, .. } => files.platform().locale,
            Self::Submission { encoding, .. } => machine::locale_with(encoding.as_deref()),
        };
        Platform { locale, ..Platform::default() }
    }

    fn read_script(&mut self, name: &str) -> io::Result<Vec<u8>> {
        match self {
            Self::Solution { files, loaded } => {
                loaded.extend(files.find_script(name).ok().filter(|path| !loaded.contains(path)));
                files.read_script(name)
            }
            Self::Submission { submission, program, .. } => submission.load(program, name),
        }
    }
}
