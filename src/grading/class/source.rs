//! Where a handed-in file's bytes are: on the disk, in memory, or in a zip that may itself be in a zip.
//!
//! Bytes are read only when they are needed, so a class of any size takes little memory. Nothing is extracted.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;

use zip::ZipArchive;
use zip::result::ZipError;

use crate::message::{GradeMessage, Message};

/// A zip inside a zip has to be held in memory.
const LARGEST_INNER_ZIP: usize = 64 << 20;

/// A file or bytes in memory, from which a zip can be read.
pub trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

pub type Archive = ZipArchive<Box<dyn Seekable>>;
type OpenArchive = (Arc<FileSource>, Archive);

thread_local! {
    /// The zip that was last opened at each depth. A zip's files are read one after another.
    static OPEN: RefCell<Vec<Option<OpenArchive>>> = RefCell::default();
}

/// A place to read a file from.
#[derive(Clone)]
pub enum FileSource {
    Disk(PathBuf),
    Memory(Arc<[u8]>),
    Zipped { archive: Arc<FileSource>, index: usize, size: u64 },
    Unreadable(Message),
}

impl FileSource {
    /// The number of zips around this file.
    pub fn depth(&self) -> usize {
        if let Self::Zipped { archive, .. } = self { archive.depth() + 1 } else { 0 }
    }

    pub fn read(&self, most: usize) -> Result<Vec<u8>, Message> {
        let too_big = || Message::from(GradeMessage::TooBig { most: most >> 20 });
        if matches!(*self, Self::Zipped { size, .. } if size > most as u64) {
            return Err(too_big());
        }
        // A zip may understate a size.
        Some(self.read_start(most + 1)?).filter(|bytes| bytes.len() <= most).ok_or_else(too_big)
    }

    pub fn read_start(&self, length: usize) -> Result<Vec<u8>, Message> {
        let read = |file: &mut dyn Read| {
            let mut bytes = Vec::new();
            file.take(length as u64).read_to_end(&mut bytes).map(|_| bytes)
        };
        match self {
            Self::Disk(path) => File::open(path).and_then(|mut file| read(&mut file)).map_err(Message::from),
            Self::Memory(bytes) => Ok(bytes[..length.min(bytes.len())].into()),
            Self::Zipped { archive, index, .. } => archive.with_archive(|zip| Ok(read(&mut zip.by_index(*index)?)?)),
            Self::Unreadable(reason) => Err(reason.clone()),
        }
    }

    /// Opens this file as a zip, and hands that to `work`.
    pub fn with_archive<T>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Archive) -> Result<T, ZipError>,
    ) -> Result<T, Message> {
        let depth = self.depth();
        let last = OPEN.with_borrow_mut(|open| {
            open.resize_with(open.len().max(depth + 1), || None);
            open[depth].take().filter(|(source, _)| Arc::ptr_eq(source, self))
        });
        let mut archive = last.map_or_else(|| self.open_archive(), |(_, archive)| Ok(archive))?;
        let result = work(&mut archive).map_err(zip_reason);
        OPEN.with_borrow_mut(|open| open[depth] = Some((Arc::clone(self), archive)));
        result
    }

    fn open_archive(&self) -> Result<Archive, Message> {
        let reader: Box<dyn Seekable> = match self {
            Self::Disk(path) => Box::new(BufReader::new(File::open(path).map_err(Message::from)?)),
            Self::Memory(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            _ => Box::new(Cursor::new(self.read(LARGEST_INNER_ZIP)?)),
        };
        ZipArchive::new(reader).map_err(zip_reason)
    }
}

fn zip_reason(error: ZipError) -> Message {
    match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Message::from(GradeMessage::ZipEncrypted),
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            Message::from(GradeMessage::ZipUnsupported)
        }
        ZipError::Io(error) if error.raw_os_error().is_some() && error.kind() != io::ErrorKind::InvalidInput => {
            error.into()
        }
        _ => Message::from(GradeMessage::ZipDamaged),
    }
}
