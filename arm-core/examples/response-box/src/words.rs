//! The arguments of a command.

use core::str::{FromStr, SplitAsciiWhitespace};

use arm_core::Error;

use crate::CATEGORIES;

/// The words of a line that are still to be read.
pub type Words<'a> = SplitAsciiWhitespace<'a>;

/// Any value that can be parsed.
pub fn parse<V: FromStr>(word: Option<&str>, name: &'static str, expected: &'static str) -> Result<V, Error> {
    word.and_then(|word| word.parse().ok()).ok_or(Error::Invalid { name, expected })
}

/// A number small enough that nothing computed from it overflows.
pub fn number(word: Option<&str>, name: &'static str) -> Result<f32, Error> {
    const EXPECTED: &str = "given as a number from -1e15 to 1e15";
    let value: f32 = parse(word, name, EXPECTED)?;
    Error::require(value.abs() <= 1e15, name, EXPECTED).map(|()| value)
}

/// A whole number, with the same limit on every machine.
pub fn count(word: Option<&str>, name: &'static str) -> Result<usize, Error> {
    parse::<u32>(word, name, "given as a whole number").map(|count| count as usize)
}

/// A category. They count from 1 on the wire and from 0 in the core.
pub fn category(word: Option<&str>) -> Result<usize, Error> {
    let label = count(word, "a category")?;
    Error::require((1..=CATEGORIES).contains(&label), "a category", "a button's number").map(|()| label - 1)
}

/// Refuses words that are left over.
pub fn end(mut words: Words<'_>) -> Result<(), Error> {
    Error::require(words.next().is_none(), "a command", "free of extra words")
}

/// The values of `name=value` words, in the order of `names`.
pub fn fields<'a, const N: usize>(words: Words<'a>, names: [&str; N]) -> Result<[Option<&'a str>; N], Error> {
    let mut values = [None; N];
    for word in words {
        let known = |(name, value)| Some((names.iter().position(|&known| known == name)?, value));
        let unknown = Error::Invalid { name: "a setting", expected: "name=value with a name that the command has" };
        let (index, value) = word.split_once('=').and_then(known).ok_or(unknown)?;
        Error::require(values[index].replace(value).is_none(), "a setting", "given only once")?;
    }
    Ok(values)
}
