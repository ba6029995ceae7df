use arm_core::{Decay, Error, Instances, Learner, Ring, Similarity, Trial, WhenFull};

pub fn learner<const N: usize>(
    specificity: f64,
    when_full: WhenFull,
) -> Instances<Similarity<f64, [f64; 1]>, Ring<f64, 1, N>> {
    let kernel = Similarity::exponential([specificity]).unwrap();
    Instances::new(kernel, Decay::power(0.5).unwrap(), 2, Ring::new(when_full)).unwrap()
}

#[test]
fn a_refusing_store_takes_all_of_a_trial_or_none() {
    let mut learner = learner::<6>(0.1, WhenFull::Refuse).with_anchors(0, 1).unwrap();
    let trial = Trial::unanswered(&[1.0], Some(0));
    (0..4).for_each(|_| learner.learn(&trial).unwrap());
    // The fifth trial brings two anchors with it.
    assert_eq!(learner.learn(&trial), Err(Error::StoreFull));
    assert!(learner.traces().map(|(.., age)| age).eq([3, 2, 1, 0]));
    learner.learn(&Trial::unanswered(&[1.0], None)).unwrap();
    assert!(learner.traces().map(|(.., age)| age).eq([4, 3, 2, 1, 0, 0]));
}

#[test]
fn a_forgetting_store_keeps_the_latest_traces_oldest_first() {
    let mut learner = learner::<3>(0.1, WhenFull::ForgetOldest);
    (0..8).for_each(|number| learner.learn(&Trial::unanswered(&[number.into()], Some(1))).unwrap());
    assert!(learner.traces().eq([(&[5.0][..], 1.into(), 2), (&[6.0], 1.into(), 1), (&[7.0], 1.into(), 0)]));
}
