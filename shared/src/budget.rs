/// How much searching the word solver may still do, in nodes. Several solves can share one budget.
///
/// Counting work rather than time keeps the engine free of a clock, and its answers repeatable.
#[derive(Clone, Debug)]
pub struct Budget {
    nodes: u64,
}

impl Budget {
    pub fn new(nodes: u64) -> Self {
        Self { nodes }
    }

    pub fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    pub(crate) fn spend(&mut self, nodes: u64) -> Result<(), SolveError> {
        let enough = nodes <= self.nodes;
        self.nodes = self.nodes.saturating_sub(nodes);
        if enough { Ok(()) } else { Err(SolveError::OverBudget) }
    }
}

/// Why the solver gave no route. It never gives one that is not proven shortest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error("This board is unsolvable: its twelve letters do not make three accepted words.")]
    Unsolvable,
    #[error("This board needs more searching than the solver's budget allows.")]
    OverBudget,
}
