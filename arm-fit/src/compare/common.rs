//! What every comparison needs of its subjects.

use crate::{Error, Result};

/// The names of the models, which must be the same, in the same order, for every subject.
pub(super) fn common_models<T>(subjects: &[Vec<T>], name: impl Fn(&T) -> &String) -> Result<Vec<String>> {
    let names: Vec<_> = subjects.iter().take(1).flatten().map(&name).cloned().collect();
    if names.is_empty() || subjects.iter().any(|own| own.iter().map(&name).ne(&names)) {
        return Err(Error::Invalid("a comparison needs fits of the same models to one or more subjects".into()));
    }
    Ok(names)
}

/// For each model, the place of the first that has its `identity` for every subject.
pub(super) fn first_twins<T>(subjects: &[Vec<T>], identity: impl Fn(&T) -> &str) -> Vec<usize> {
    let are_one = |a: usize, b: usize| subjects.iter().all(|own| identity(&own[a]) == identity(&own[b]));
    (0..subjects[0].len()).map(|model| (0..model).find(|&first| are_one(first, model)).unwrap_or(model)).collect()
}
