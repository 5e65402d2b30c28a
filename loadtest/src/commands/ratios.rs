//! A figure held against a bound on its ratio to another.

use serde::Serialize;

use crate::report::{Table, optional};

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
    target: String,
    pub met: bool,
}

impl Ratio {
    /// A figure that could not be measured meets no target.
    pub fn new(measure: (&str, Option<f64>), against: (&str, Option<f64>), bound: Bound) -> Self {
        let ((measure, value), (against, reference)) = (measure, against);
        let ratio =
            value.zip(reference.filter(|&reference| reference > 0.0)).map(|(ours, theirs)| ours / theirs);
        let (target, met) = match bound {
            Bound::AtMost(most) => (format!("≤ {most}"), ratio.is_some_and(|ratio| ratio <= most)),
            Bound::Under(limit) => (format!("< {limit}"), ratio.is_some_and(|ratio| ratio < limit)),
        };
        Self {
            measure: measure.to_owned(),
            against: against.to_owned(),
            value,
            reference,
            ratio,
            target,
            met,
        }
    }
}

pub fn table(ratios: &[Ratio]) -> Table {
    let mut table =
        Table::new(&["measure", "against"], &["value", "reference", "ratio", "target", "verdict"]);
    for ratio in ratios {
        table.row([
            ratio.measure.clone(),
            ratio.against.clone(),
            optional(ratio.value),
            optional(ratio.reference),
            optional(ratio.ratio),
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
}
