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
