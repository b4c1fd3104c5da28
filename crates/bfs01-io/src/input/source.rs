//! The stored bytes of an input, counted as they are read.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom};

use super::{Progress, Watchers};
use crate::Error;

pub(super) enum Device {
    File(File),
    Stdin(io::Stdin),
    Memory(Cursor<Vec<u8>>),
}

/// Reports progress and polls for cancellation on every read.
pub(super) struct Source {
    device: Device,
    watchers: Watchers,
    progress: Progress,
}

impl Source {
    pub(super) fn new(device: Device, watchers: Watchers) -> io::Result<Self> {
        let total = match &device {
            Device::File(file) => {
                let metadata = file.metadata()?;
                metadata.is_file().then_some(metadata.len())
            }
            Device::Memory(content) => Some(content.get_ref().len() as u64),
            Device::Stdin(_) => None,
        };
        Ok(Self { device, watchers, progress: Progress { done: 0, total } })
    }

    pub(super) fn progress(&self) -> Progress {
        self.progress
    }

    /// Watchers for a copy of these bytes, whose progress has been reported already.
    pub(super) fn cancel_only(&self) -> Watchers {
        Watchers { progress: None, cancel: self.watchers.cancel.clone() }
    }
}

impl Read for Source {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = loop {
            if self.watchers.cancel.as_ref().is_some_and(|stop| stop()) {
                return Err(Error::cancelled().into());
            }
            let result = match &mut self.device {
                Device::File(file) => file.read(buffer),
                Device::Stdin(stdin) => stdin.read(buffer),
                Device::Memory(content) => content.read(buffer),
            };
            match result {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.progress.done += count as u64;
        if let Some(report) = &self.watchers.progress {
            report(self.progress);
        }
        Ok(count)
    }
}

impl Seek for Source {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.progress.done = match &mut self.device {
            Device::File(file) => file.seek(to)?,
            Device::Memory(content) => content.seek(to)?,
            Device::Stdin(_) => return Err(io::ErrorKind::NotSeekable.into()),
        };
        Ok(self.progress.done)
    }
}
