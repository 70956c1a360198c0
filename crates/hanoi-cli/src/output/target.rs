//! What `-o` names, and how it is replaced without harm.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::messages::note;

/// The regular file that `path` names or would create, with links followed so that they survive.
/// `None` for what can only be written through: a device, a named pipe, or an open descriptor.
pub fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
        _ if path.to_string_lossy().ends_with(std::path::is_separator) => {
            return Err(ErrorKind::IsADirectory.into());
        }
        _ => {}
    }
    let real_folder = fs::canonicalize(folder_of(path))?;
    if real_folder.starts_with("/proc") || real_folder.starts_with("/dev/fd") {
        return Ok(None);
    }
    match fs::read_link(path) {
        Ok(link) => replaceable(&folder_of(path).join(link)),
        Err(_) => Ok(Some(path.to_owned())),
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

pub fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut path = path.as_os_str().to_owned();
    path.push(suffix);
    path.into()
}

/// Renaming would replace even a file that may not be written, so that is refused here.
pub fn ensure_writable(target: &Path) -> io::Result<()> {
    match fs::metadata(target) {
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        Ok(_) => File::options().append(true).open(target).map(drop),
        Err(_) => Ok(()),
    }
}

/// Opens the file that will replace the target, which from its first moment is as private as the target.
#[cfg_attr(not(unix), allow(unused_variables))]
pub fn draft_options(target: &Path) -> OpenOptions {
    let mut options = File::options();
    options.read(true).write(true);
    #[cfg(unix)]
    if let Ok(old) = fs::metadata(target) {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        options.mode(old.mode() & 0o777);
    }
    options
}

/// Gives the draft exactly the target's permissions, whatever the umask or an earlier run left it with.
pub fn copy_permissions(target: &Path, draft: &File) -> io::Result<()> {
    let Ok(old) = fs::metadata(target) else { return Ok(()) };
    // FAT and some SMB shares have no permissions, and say "not permitted" even to a file's owner.
    let outcome = draft.set_permissions(old.permissions()).map_err(|error| match error.kind() {
        ErrorKind::PermissionDenied => ErrorKind::Unsupported.into(),
        _ => error,
    });
    if_supported(outcome, "set permissions, so the old file's are not kept")
}

/// Goes on, with a note, past a step that the file system does not offer. A step that failed is an error.
pub fn if_supported(outcome: io::Result<()>, step: &str) -> io::Result<()> {
    let Err(error) = outcome else { return Ok(()) };
    // NFS without its lock service says ENOLCK.
    #[cfg(unix)]
    let codes = [libc::ENOSYS, libc::ENOTSUP, libc::EOPNOTSUPP, libc::EINVAL, libc::ENOLCK];
    // ERROR_INVALID_FUNCTION and ERROR_NOT_SUPPORTED.
    #[cfg(not(unix))]
    let codes = [1, 50];
    let has_code = error.raw_os_error().is_some_and(|code| codes.contains(&code));
    if !has_code && error.kind() != ErrorKind::Unsupported {
        return Err(error);
    }
    note(&format!("this file system cannot {step}"));
    Ok(())
}

/// Writes a result. If that fails, an old file is as it was.
pub fn write_whole(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let Some(target) = replaceable(path)? else {
        return write(&mut File::options().append(true).open(path)?);
    };
    ensure_writable(&target)?;
    let create = |draft: &Path| draft_options(&target).create_new(true).open(draft);
    let mut draft = tempfile::Builder::new().make_in(folder_of(&target), create)?;
    copy_permissions(&target, draft.as_file())?;
    write(draft.as_file_mut())?;
    Ok(draft.persist(&target).map(drop)?)
}

#[cfg(unix)]
pub fn is_pipe(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type())
}

#[cfg(not(unix))]
pub fn is_pipe(metadata: &fs::Metadata) -> bool {
    !metadata.is_file()
}
