//! What a trial teaches.

use crate::Real;

/// A weight for each category, which takes the place of `[c = f]` in Eq. 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    /// This category was shown, or was the response that was called right. It has weight 1.
    Only(usize),
    /// This response was called wrong. The other categories share a weight of 1.
    AllBut(usize),
}

impl Target {
    /// The category that the feedback was about.
    pub const fn category(self) -> usize {
        let (Self::Only(category) | Self::AllBut(category)) = self;
        category
    }

    /// The weight of one of so many `categories`, unless it is 0.
    #[inline]
    pub fn weight<T: Real>(self, category: usize, categories: usize) -> Option<T> {
        match self {
            Self::Only(taught) => (category == taught).then_some(T::ONE),
            Self::AllBut(wrong) => (category != wrong).then(|| T::ONE / T::from_count(categories - 1)),
        }
    }

    /// Adds to each category's `evidence` its weight's share of `amount`.
    #[inline]
    pub fn spread<T: Real>(self, amount: T, evidence: &mut [T]) {
        if let Self::Only(category) = self {
            return evidence[category] += amount;
        }
        for category in 0..evidence.len() {
            evidence[category] += amount * self.weight(category, evidence.len()).unwrap_or(T::ZERO);
        }
    }

    /// The category that has all the weight, if one has.
    pub const fn sole(self, categories: usize) -> Option<usize> {
        match self {
            Self::Only(category) => Some(category),
            Self::AllBut(wrong) if categories == 2 => Some((wrong == 0) as usize),
            Self::AllBut(_) => None,
        }
    }
}

impl From<usize> for Target {
    fn from(category: usize) -> Self {
        Self::Only(category)
    }
}
