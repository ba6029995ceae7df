//! Work that is done block by block.

use arm_std::Subject;

use super::session::Session;
use crate::Result;
use crate::bounds::{Block, Blocking};

impl Session<'_> {
    /// [`Session::each`] for each block of each subject.
    pub fn each_block<R: Send>(
        &mut self,
        doing: &'static str,
        subjects: &[Subject],
        blocking: impl Fn(&Subject) -> Blocking,
        work: impl Fn(&Subject, &Block) -> Result<R> + Sync,
    ) -> Result<Vec<R>> {
        let mut all = vec![];
        for subject in subjects {
            let blocks = blocking(subject).blocks(subject)?;
            let divided = blocks.len() > 1;
            all.extend(blocks.into_iter().map(|block| (subject, block, divided)));
        }
        let name = |(subject, block, divided): &(&Subject, Block, bool)| match divided {
            true => format!("{}, block {}", subject.name(), block.name),
            false => subject.name().into(),
        };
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
