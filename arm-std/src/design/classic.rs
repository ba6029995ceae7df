//! Two classic designs of binary features.

use nalgebra::DVector;

use super::{Block, Design, Distribution, Item};

/// The first category of each of Shepard, Hovland and Jenkins's (1961) types. The other four stimuli are the second.
const SIX_TYPES: [[u8; 4]; 6] = [
    [0b000, 0b001, 0b010, 0b011],
    [0b000, 0b001, 0b110, 0b111],
    [0b000, 0b001, 0b010, 0b101],
    [0b000, 0b001, 0b010, 0b100],
    [0b000, 0b001, 0b010, 0b111],
    [0b000, 0b011, 0b101, 0b110],
];
/// Medin and Schaffer's (1978) A1 to A5, and B1 to B4. The other seven stimuli are for transfer.
const FIVE_FOUR: [&[u8]; 2] = [&[0b1110, 0b1010, 0b1011, 0b1101, 0b0111], &[0b1100, 0b0110, 0b0001, 0b0000]];
const BLOCKS: usize = 16;

/// So many passes through every stimulus of these `features` that has a `category`, and with `probes` through the rest.
fn block(features: u8, category: impl Fn(u8) -> Option<usize>, probes: bool, passes: usize) -> Block {
    let stimulus =
        |bits: u8| DVector::from_iterator(features.into(), (0..features).rev().map(|at| f64::from(bits >> at & 1)));
    let all = (0..1 << features).map(|bits| (stimulus(bits), category(bits)));
    let items: Vec<Item> = all.filter(|(_, category)| probes || category.is_some()).collect();
    let own = |category| items.iter().filter(move |item| item.1 == Some(category));
    let listed =
        |category| Distribution::Mixture(own(category).map(|item| Distribution::Point(item.0.clone())).collect());
    Block { trials: passes * items.len(), stimuli: [0, 1].map(listed).into(), feedback: 1.0, items, ..Block::default() }
}

fn numbered(mut block: Block, number: usize, (column, cell): (&str, String)) -> Block {
    block.columns = [("block".into(), number.to_string()), (column.into(), cell)].into();
    block
}

/// Each of these types in turn, from a fresh memory. A block shows every stimulus twice, as in Nosofsky, Gluck, Palmeri,
/// McKinley and Glauthier (1994).
pub(super) fn six_types(types: std::ops::RangeInclusive<usize>) -> Design {
    let blocks = types.flat_map(|kind| {
        let block = block(3, |bits| Some((!SIX_TYPES[kind - 1].contains(&bits)).into()), false, 2);
        (1..=BLOCKS).map(move |number| {
            numbered(Block { reset: number == 1, ..block.clone() }, number, ("type", kind.to_string()))
        })
    });
    Design::of_two_categories(3, blocks.collect())
}

/// Passes through the nine training stimuli, and then two through all sixteen without feedback.
pub(super) fn five_four() -> Design {
    let category = |bits| FIVE_FOUR.iter().position(|own| own.contains(&bits));
    let training =
        (1..=BLOCKS).map(|number| numbered(block(4, category, false, 1), number, ("phase", "training".into())));
    let transfer =
        numbered(Block { feedback: 0.0, ..block(4, category, true, 2) }, BLOCKS + 1, ("phase", "transfer".into()));
    Design::of_two_categories(4, training.chain([transfer]).collect())
}
