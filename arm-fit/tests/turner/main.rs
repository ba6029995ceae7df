//! Turner (2019): his model as he prints it, its special cases, and his findings. All trials here are simulated.

mod cohort;
mod findings;
mod printed;
mod special_cases;
