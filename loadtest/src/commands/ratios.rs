//! A figure held against a bound on its ratio to another.

use serde::Serialize;

use crate::report::{Table, median, median_of_all, optional};

#[derive(Clone, Copy)]
pub enum Bound {
    AtMost(f64),
    Under(f64),
}

#[derive(Serialize)]
pub struct Ratio {
    measure: String,
    against: String,
    value: Option<f64>,
    reference: Option<f64>,
    ratio: Option<f64>,
    /// The least and the most ratio of a pair of runs.
    spread: [Option<f64>; 2],
    target: String,
    pub met: bool,
}

impl Ratio {
    pub fn new(measure: (&str, Option<f64>), against: (&str, Option<f64>), bound: Bound) -> Self {
        Self::of_pairs((measure.0, against.0), [(measure.1, against.1)], bound)
    }

    /// The median of each pair's own ratio, since two runs side by side meet much the same noise.
    /// A figure that could not be measured meets no target, and a pair without a reference is left out.
    pub fn of_pairs(
        (measure, against): (&str, &str),
        pairs: impl IntoIterator<Item = (Option<f64>, Option<f64>)>,
        bound: Bound,
    ) -> Self {
        let pairs: Vec<_> = pairs.into_iter().collect();
        let value = median_of_all(pairs.iter().map(|pair| pair.0));
        let ratios = pairs
            .iter()
            .filter(|_| value.is_some())
            .filter_map(|&(ours, theirs)| Some(ours? / theirs.filter(|&theirs| theirs > 0.0)?));
        let ratio = median(ratios.clone());
        let (target, met) = match bound {
            Bound::AtMost(most) => (format!("≤ {most}"), ratio.is_some_and(|ratio| ratio <= most)),
            Bound::Under(limit) => (format!("< {limit}"), ratio.is_some_and(|ratio| ratio < limit)),
        };
        Self {
            measure: measure.to_owned(),
            against: against.to_owned(),
            value,
            reference: median(pairs.iter().filter_map(|pair| pair.1)),
            ratio,
            spread: [f64::min, f64::max].map(|pick| ratios.clone().reduce(pick)),
            target,
            met,
        }
    }
}

pub fn table(ratios: &[Ratio]) -> Table {
    let mut table = Table::new(
        &["measure", "against"],
        &["value", "reference", "ratio", "least–most", "target", "verdict"],
    );
    for ratio in ratios {
        table.row([
            ratio.measure.clone(),
            ratio.against.clone(),
            optional(ratio.value),
            optional(ratio.reference),
            optional(ratio.ratio),
            ratio.spread.map(optional).join("–"),
            ratio.target.clone(),
            if ratio.met { "met" } else { "MISSED" }.to_owned(),
        ]);
    }
    table
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_is_met_only_by_a_measured_ratio_within_its_bound() {
        let met = |value, reference, bound| Ratio::new(("ours", value), ("theirs", reference), bound).met;
        assert!(met(Some(1.0), Some(2.0), Bound::AtMost(0.5)));
        assert!(!met(Some(1.0), Some(2.0), Bound::Under(0.5)));
        assert!(!met(None, Some(2.0), Bound::AtMost(0.5)));
        assert!(!met(Some(1.0), Some(-2.0), Bound::AtMost(0.5)));
    }

    #[test]
    fn each_run_is_held_against_its_own_reference() {
        let pairs =
            [(Some(1.0), Some(4.0)), (Some(2.0), Some(1.0)), (Some(3.0), Some(2.0)), (Some(9.0), None)];
        let Ratio { ratio, spread, .. } = Ratio::of_pairs(("ours", "theirs"), pairs, Bound::AtMost(1.0));
        assert_eq!((ratio, spread), (Some(1.5), [Some(0.25), Some(2.0)]));
    }
}
