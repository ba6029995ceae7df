//! Work that is done block by block.

use arm_std::Subject;

use super::budget::Budget;
use super::cost::{Cost, Size};
use super::session::Session;
use crate::Result;
use crate::bounds::{Block, Blocking};

impl Session<'_> {
    /// [`Session::each`] for each block of each subject, unless their `cost` is too great.
    pub fn each_block<R: Send>(
        &mut self,
        doing: &'static str,
        subjects: &[Subject],
        blocking: impl Fn(&Subject) -> Blocking,
        cost: impl Fn(Size) -> Cost,
        work: impl Fn(&Subject, &Block) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let (mut all, mut budget) = (vec![], Budget::new("use fewer trials, blocks or runs at a time"));
        for subject in subjects {
            let blocks = blocking(subject).blocks(subject)?;
            let what = || format!("{} subject {}", doing.to_lowercase(), subject.name());
            budget.add(1, Size::of(subject).holding(), what)?;
            blocks.iter().try_for_each(|it| budget.add(1, cost(Size::new(subject, [it.trials.clone()])), what))?;
            let divided = blocks.len() > 1;
            all.extend(blocks.into_iter().map(|block| (subject, block, divided)));
        }
        let name = |(subject, block, divided): &(&Subject, Block, bool)| match divided {
            true => format!("{}, block {}", subject.name(), block.name),
            false => subject.name().into(),
        };
        self.adopt(&budget)?;
        let observer = self.observer;
        observer.begin(doing, all.len());
        let done = self.each("used", all, name, |(subject, block, _)| {
            let result = work(subject, block);
            observer.advance(1);
            result
        });
        Ok(done?.1)
    }
}
