//! Any learner joined to any decision rule, with effects, resets, right-or-wrong feedback and circular dimensions.
//! All trials here are simulated.

mod agreement;
mod analyses;
mod appendix_b;
mod background;
mod benchmarks;
mod cells;
mod choice_rules;
mod classic;
mod experiment;
mod feedback;
mod format_1;
mod invariance;
mod methods;
mod oracle;
mod order;
mod own_families;
mod parameters;
mod recovery;
mod responses;
mod rivals;
mod surfaces;
mod twins;
