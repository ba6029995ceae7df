//! The `serde` feature. Whatever has a fallible constructor is read through it, so a file cannot hold a value that
//! code could not make. Variants and parameters are written as their names.

use core::fmt;
use core::marker::PhantomData;
use core::str::FromStr;

use serde::de::{Error as _, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{
    Axis, Decay, DecayLaw, DecisionRule, Error, Grid, Lapses, Listed, Parameter, Race, Rates, Real, Shape, Similarity,
    Softmax, Variant, Wald,
};

/// Implements `Deserialize` by reading the fields, and then evaluating an expression that checks them.
macro_rules! checked {
    ($(
        $type:ident<T $(, $other:ident: $bound:path)?> { $($field:ident: $kind:ty),+ } => $build:expr;
    )+) => {$(
        impl<'de, T: Real + Deserialize<'de> $(, $other: $bound + Deserialize<'de>)?> Deserialize<'de>
            for $type<T $(, $other)?>
        {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                // It has the type's own name, for formats that record names.
                #[derive(Deserialize)]
                #[serde(deny_unknown_fields)]
                struct $type<T $(, $other)?> {
                    $($field: $kind,)+
                    #[serde(skip)]
                    real: PhantomData<T>,
                }
                let $type::<T $(, $other)?> { $($field,)+ real: PhantomData } = Deserialize::deserialize(deserializer)?;
                $build.map_err(D::Error::custom)
            }
        }
    )+};
}

checked! {
    Similarity<T, S: AsRef<[T]>> { shape: Shape, specificity: S } => Self::new(shape, specificity);
    Rates<T> { retention: T, learning_rate: T, error_weight: T, inhibition: T } =>
        Self::new(retention, learning_rate).and_then(|rates| {
            rates.with_error_weight(error_weight)?.with_inhibition(inhibition)
        });
    Decay<T> { law: DecayLaw, rate: T } => match law {
        DecayLaw::Power => Self::power(rate),
        DecayLaw::Exponential => Self::exponential(rate),
    };
    Axis<T> { least: T, step: T, count: usize } => Self::stepped(least, step, count);
    Grid<T, S: AsRef<[Axis<T>]>> { axes: S } => Self::new(axes);
    Listed<T, S: AsRef<[T]>> { coordinates: S, dimensions: usize } => Self::new(coordinates, dimensions);
    Wald<T> { drift: T, threshold: T } => Self::new(drift, threshold);
    Race<T> { threshold: T, non_decision: T } => Self::new(threshold, non_decision);
    Softmax<T> { sharpness: T } => Self::new(sharpness);
    Lapses<T, R: DecisionRule<T>> { rule: R, rate: T } => Self::new(rule, rate);
}

struct Name<V>(PhantomData<V>);

impl<V: FromStr<Err = Error>> Visitor<'_> for Name<V> {
    type Value = V;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a name")
    }

    fn visit_str<E: serde::de::Error>(self, name: &str) -> Result<V, E> {
        name.parse().map_err(E::custom)
    }
}

macro_rules! named {
    ($($type:ty),+) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_str(Name(PhantomData))
            }
        }
    )+};
}

named!(Parameter, Variant);
