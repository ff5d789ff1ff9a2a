//! How much may be opened at once.

/// A whole merged set of either game is under 2 MB, in about 200 files.
pub const LARGEST_FILE: u64 = 32 << 20;
pub const LARGEST_TOTAL: u64 = 128 << 20;
pub const MOST_FILES: usize = 5_000;

/// Counts files and bytes against the limits, before any of them is read.
#[derive(Default)]
pub struct Budget {
    files: usize,
    bytes: u64,
}

impl Budget {
    pub fn spend(&mut self, name: &str, size: u64) -> Result<(), String> {
        (self.files, self.bytes) = (self.files + 1, self.bytes.saturating_add(size));
        if self.bytes > LARGEST_TOTAL {
            Err(format!("{name}: takes the files past the limit of {} MB in all, unpacked", LARGEST_TOTAL >> 20))
        } else if self.files > MOST_FILES {
            Err(format!("{name}: is past the limit of {MOST_FILES} files"))
        } else {
            Ok(())
        }
    }
}

pub fn check_size(name: &str, size: u64) -> Result<(), String> {
    match size > LARGEST_FILE {
        true => Err(format!("{name}: is larger than the limit of {} MB for one file", LARGEST_FILE >> 20)),
        false => Ok(()),
    }
}

/// Refuses files by their names and sizes alone.
pub fn check_limits(files: impl IntoIterator<Item = (impl AsRef<str>, u64)>) -> Result<(), String> {
    let mut budget = Budget::default();
    files.into_iter().try_for_each(|(name, size)| {
        check_size(name.as_ref(), size)?;
        budget.spend(name.as_ref(), size)
    })
}

/// Leaves out files that are too large to be of use, since a folder of ROMs may also hold a video or a manual.
/// Returns a warning for each. If they are all too large, or the rest are too many, it refuses them.
pub fn leave_out_large<T>(files: &mut Vec<T>, describe: impl Fn(&T) -> (String, u64)) -> Result<Vec<String>, String> {
    let mut warnings: Vec<String> = vec![];
    if files.iter().any(|file| describe(file).1 <= LARGEST_FILE) {
        files.retain(|file| {
            let (name, size) = describe(file);
            check_size(&name, size).map_err(|cause| warnings.push(format!("ignored {cause}"))).is_ok()
        });
    }
    check_limits(files.iter().map(describe)).map(|()| warnings)
}
