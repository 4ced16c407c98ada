//! A host whose files are in memory.

use std::collections::BTreeMap;
use std::io;

use turtle_logo::{FileSystem, Host};

#[derive(Debug, Default, PartialEq)]
pub struct Disk {
    /// The contents by name. A folder is an empty file whose name ends in a slash.
    pub files: BTreeMap<String, Vec<u8>>,
    /// How often a file was written, which shows a write that was done twice.
    writes: usize,
}

impl Disk {
    pub fn with(files: &[(&str, &str)]) -> Self {
        Self { files: files.iter().map(|&(name, text)| (name.into(), text.into())).collect(), writes: 0 }
    }
}

impl Host for Disk {
    fn files(&mut self) -> Option<&mut dyn FileSystem> {
        Some(self)
    }
}

impl FileSystem for Disk {
    fn read_file(&mut self, name: &str) -> io::Result<Vec<u8>> {
        self.files.get(name).cloned().ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn write_file(&mut self, name: &str, contents: &[u8]) -> io::Result<()> {
        self.writes += 1;
        self.files.insert(name.into(), contents.into());
        Ok(())
    }

    fn remove_file(&mut self, name: &str) -> io::Result<()> {
        self.files.remove(name);
        Ok(())
    }

    fn list_folder(&mut self, name: &str) -> io::Result<Vec<String>> {
        let folder = name.strip_suffix('.').map_or(format!("{name}/"), String::from);
        let inside = self.files.keys().filter_map(|path| path.strip_prefix(&folder));
        Ok(inside.filter(|name| !name.is_empty()).map(String::from).collect())
    }

    fn make_folder(&mut self, name: &str) -> io::Result<()> {
        self.write_file(&format!("{name}/"), &[])
    }

    fn remove_folder(&mut self, name: &str) -> io::Result<()> {
        self.remove_file(&format!("{name}/"))
    }
}
