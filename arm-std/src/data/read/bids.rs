//! What a file's name says in BIDS, as `sub-01_task-sort_run-2_events.tsv` does.

use std::path::Path;

/// The entity of a BIDS name that begins with `key`: `sub-01` for `sub-`.
pub fn entity<'a>(stem: &'a str, key: &str) -> Option<&'a str> {
    stem.split('_').find(|entity| stem.starts_with("sub-") && entity.starts_with(key) && *entity != key)
}

/// Among files whose names differ only in the numbers of their sessions and runs, puts those numbers in order, since a
/// shell lists `run-10` before `run-2`. All other files keep their places.
pub fn sort(paths: &mut [&Path]) {
    let number = |part: &str| part.strip_prefix("ses-").or(part.strip_prefix("run-"))?.parse::<u64>().ok();
    let files = paths.iter().enumerate().filter_map(|(place, &path)| {
        let parts = path.file_stem()?.to_str()?.strip_prefix("sub-")?.split('_');
        let rest = Vec::from_iter(parts.clone().filter(|part| number(part).is_none()));
        Some((rest, Vec::from_iter(parts.filter_map(number)), place, path))
    });
    let mut files = Vec::from_iter(files);
    files.sort();
    let mut places = Vec::from_iter(files.iter().map(|file| (&file.0, file.2)));
    places.sort();
    places.iter().zip(&files).for_each(|(place, file)| paths[place.1] = file.3);
}
