//! What `-o` names, and how it is replaced without harm.

use std::path::{Path, PathBuf};
use std::{fs, io, io::Write};

/// The regular file that `path` names or would create, with links followed so that they survive.
/// `None` for what can only be written through: a device, a named pipe, or an open descriptor.
pub fn replaceable(path: &Path) -> io::Result<Option<PathBuf>> {
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ if path.to_string_lossy().ends_with(std::path::is_separator) => {
            return Err(io::ErrorKind::IsADirectory.into());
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

/// Puts a finished file in the target's place, with the target's permissions.
pub fn replace(target: &Path, finished: &Path) -> io::Result<()> {
    if let Ok(old) = fs::metadata(target) {
        fs::set_permissions(finished, old.permissions())?;
    }
    fs::rename(finished, target)
}

/// Writes a small result. If that fails, an old file is as it was.
pub fn write_whole(path: &Path, content: &[u8]) -> io::Result<()> {
    let Some(target) = replaceable(path)? else {
        return fs::File::options().append(true).open(path)?.write_all(content);
    };
    // Made as any new file is, since a temporary file's own permissions are its owner's alone.
    let create = |draft: &Path| fs::File::create_new(draft);
    let mut draft = tempfile::Builder::new().make_in(folder_of(&target), create)?;
    draft.as_file_mut().write_all(content)?;
    replace(&target, &draft.into_temp_path())
}

#[cfg(unix)]
pub fn is_pipe(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type())
}

#[cfg(not(unix))]
pub fn is_pipe(metadata: &fs::Metadata) -> bool {
    !metadata.is_file()
}
