//! Decision-bound fits, the trajectory tests, and ALCOVE as a rival.

mod alcove;
mod bounds;
mod findings;
mod trajectories;
