//! A model's settings and named values, and what can be wrong with them.

use core::cell::Cell;
use core::fmt;

use arm_core::{Error, Real};

use crate::api::{Dimension, Settings, Status};

/// The most categories and dimensions, as in the command.
pub const MOST: usize = 64;

/// Why a model cannot be made.
pub enum Fault<'a> {
    Core(Error),
    /// What is wrong with a name, and the name.
    Name(&'static str, &'a str),
    Memory,
}

impl From<Error> for Fault<'_> {
    fn from(error: Error) -> Self {
        Self::Core(error)
    }
}

impl Fault<'_> {
    pub fn status(&self) -> Status {
        match self {
            Self::Core(Error::Category { .. }) => Status::Category,
            Self::Core(Error::StoreFull) => Status::Full,
            Self::Memory => Status::Memory,
            _ => Status::Invalid,
        }
    }
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Core(error) => error.fmt(formatter),
            Self::Name(cause, name) => write!(formatter, "{cause} {name}"),
            Self::Memory => formatter.write_str("the memory is too small; armfit_bytes says how much is needed"),
        }
    }
}

pub struct Recipe<'a> {
    pub settings: &'a Settings,
    pub learner: &'a str,
    pub rule: &'a str,
    pub dimensions: &'a [Dimension],
    /// Each name and value, and whether the model has asked for it.
    values: [(&'a str, f64, Cell<bool>); 2 * MOST],
    count: usize,
}

impl<'a> Recipe<'a> {
    pub fn new(
        settings: &'a Settings,
        [learner, rule]: [&'a str; 2],
        dimensions: &'a [Dimension],
    ) -> Result<Self, Error> {
        Error::require((2..=MOST).contains(&settings.categories), "categories", "from 2 to 64")?;
        Ok(Self {
            settings,
            learner,
            rule,
            dimensions,
            values: [const { ("", 0.0, Cell::new(false)) }; 2 * MOST],
            count: 0,
        })
    }

    pub fn add(&mut self, name: &'a str, value: f64) -> Result<(), Fault<'a>> {
        if self.find(|given| given == name).is_some() {
            return Err(Fault::Name("there are two values for", name));
        }
        (self.values[self.count], self.count) = ((name, value, Cell::new(false)), self.count + 1);
        Ok(())
    }

    fn find(&self, is_it: impl Fn(&str) -> bool) -> Option<f64> {
        let (_, value, used) = self.values[..self.count].iter().find(|(name, ..)| is_it(name))?;
        used.set(true);
        Some(*value)
    }

    pub fn value<T: Real>(&self, name: &'static str) -> Result<T, Fault<'a>> {
        self.find(|given| given == name).map(T::from_f64).ok_or(Fault::Name("no value is given for", name))
    }

    /// The specificity of a `dimension`, which is counted from 0 here and from 1 in its name.
    pub fn specificity<T: Real>(&self, dimension: usize) -> Result<T, Fault<'a>> {
        let own = self.find(|name| name.strip_prefix("specificity_").is_some_and(|it| it.parse() == Ok(dimension + 1)));
        own.map_or_else(|| self.value("specificity"), |value| Ok(T::from_f64(value)))
    }

    /// Refuses a value that the model never asked for.
    pub fn check_all_used(&self) -> Result<(), Fault<'a>> {
        let unused = self.values[..self.count].iter().find(|(.., used)| !used.get());
        unused.map_or(Ok(()), |(name, ..)| Err(Fault::Name("this model has no use for the parameter", name)))
    }
}
