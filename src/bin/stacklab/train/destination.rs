//! A file that a run writes. Nothing that it held before is lost.

use std::{
    fs::{self, File, TryLockError},
    io::{self, ErrorKind},
    path::{self, Path, PathBuf},
};

use stacklab::{Error, Result, refuse};
use tempfile::NamedTempFile;

use super::lock::Lock;
use crate::files;

pub struct Destination {
    /// As the user gave it.
    path: PathBuf,
    /// Where any symbolic links lead. A device or a pipe has none: it is written to, never read or replaced.
    target: Option<PathBuf>,
    lock: Option<Lock>,
}

impl Destination {
    pub fn new(path: &Path) -> Result<Self> {
        let target = find_target(path).map_err(|cause| cannot_write(path, cause))?;
        Ok(Self { path: path.to_owned(), target, lock: None })
    }

    /// Claims it for this run, unless another run has.
    pub fn locked(mut self) -> Result<Self> {
        self.lock = match self.target.as_deref().map(Lock::take) {
            Some(Ok(lock)) => Some(lock),
            Some(Err(TryLockError::WouldBlock)) => refuse!("another run is writing {}", self.path.display()),
            // Some network file systems have no locks, and that must not stop a run.
            Some(Err(TryLockError::Error(_))) | None => None,
        };
        Ok(self)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_file(&self) -> bool {
        self.target.is_some()
    }

    /// Whether a path leads to the same file, which need not exist yet.
    pub fn is(&self, other: &Path) -> bool {
        let (Some(ours), Ok(Some(theirs))) = (&self.target, find_target(other)) else { return false };
        let place = |file: &Path| {
            let folder = Path::new(".").join(file.parent()?).canonicalize().ok()?;
            Some(folder.join(file.file_name()?))
        };
        same_file::is_same_file(ours, &theirs).unwrap_or_else(|_| place(ours) == place(&theirs))
    }

    pub fn cannot_write(&self, cause: io::Error) -> Error {
        cannot_write(&self.path, cause)
    }

    /// What the file holds, unless it is missing, or is too large to be a model.
    pub fn contents(&self) -> Option<Vec<u8>> {
        files::read(self.target.as_deref()?, files::MAX_MODEL_BYTES).ok()
    }

    /// Copies what the file holds, if anything, to the first free name `FILE.N.bak`, and says so.
    pub fn keep_old(&self) -> Result<()> {
        let has_contents = |target: &&Path| fs::metadata(target).is_ok_and(|found| found.len() > 0);
        let Some(target) = self.target.as_deref().filter(has_contents) else { return Ok(()) };
        let name = self.path.display();
        let copy =
            back_up(target).map_err(|cause| Error::new(format!("cannot keep the old {name}: {cause}")))?;
        eprintln!("note: the old {name} is kept as {}", copy.display());
        Ok(())
    }

    /// Replaces the contents in one step, so that a kill or a full disk leaves either the old or the new.
    pub fn replace(&self, bytes: &[u8]) -> Result<()> {
        let write = || {
            let Some(target) = &self.target else { return fs::write(&self.path, bytes) };
            draft(target, bytes)?.persist(target)?;
            Ok(())
        };
        write().map_err(|cause| self.cannot_write(cause))
    }
}

fn cannot_write(path: &Path, cause: io::Error) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display()))
}

fn find_target(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => Err(ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => Ok(None),
        Err(cause) if cause.kind() != ErrorKind::NotFound => Err(cause),
        _ => follow_links(path).map(Some),
    }
}

/// Unlike `fs::canonicalize`, it also follows a link to a file that is yet to be written.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let folder = path.parent().unwrap_or(path);
    if let Ok(next) = fs::read_link(path) {
        return follow_links(&folder.join(next));
    }
    let names_a_file = !path.to_string_lossy().ends_with(path::is_separator);
    if !names_a_file || !Path::new(".").join(folder).is_dir() {
        return Err(io::Error::new(ErrorKind::NotFound, "its folder does not exist"));
    }
    Ok(path.to_owned())
}

/// A temporary file beside `target`, with the same permissions. It is removed unless it is persisted.
fn draft(target: &Path, mut contents: impl io::Read) -> io::Result<NamedTempFile> {
    // Made here, because tempfile's own files are private, and a new result should have the usual mode.
    let create = |path: &Path| File::create_new(path);
    let folder = target.parent().unwrap_or(target);
    let mut draft = tempfile::Builder::new().prefix(".stacklab-").make_in(folder, create)?;
    if let Ok(old) = fs::metadata(target) {
        // A file system with no modes refuses this.
        _ = draft.as_file().set_permissions(old.permissions());
    }
    io::copy(&mut contents, draft.as_file_mut())?;
    draft.as_file().sync_data()?;
    Ok(draft)
}

fn back_up(target: &Path) -> io::Result<PathBuf> {
    let copy = draft(target, File::open(target)?)?;
    let numbered = |number: u64| {
        let mut name = target.as_os_str().to_owned();
        name.push(format!(".{number}.bak"));
        PathBuf::from(name)
    };
    let free =
        (1..).map(numbered).find(|name| name.symlink_metadata().is_err()).expect("numbers never run out");
    copy.persist_noclobber(&free)?;
    Ok(free)
}
