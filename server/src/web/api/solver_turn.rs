//! How a request gets to the solver: within its address's rate, and a few at a time.

use axum::Json;
use axum::response::{IntoResponse, Response};
use hanoi_race_shared::Budget;
use hanoi_race_shared::protocol::Refusal;
use serde::Serialize;
use tokio::sync::OwnedSemaphorePermit;

use super::{Answer, App};
use crate::by_address::Address;
use crate::solver::Solver;
use crate::web::site::Visitor;

pub struct Turn<'a> {
    solver: &'a Solver,
    asker: Address,
    _permit: OwnedSemaphorePermit,
}

pub async fn take<'a>(app: &'a App, visitor: &Visitor) -> Result<Turn<'a>, Refusal> {
    let asker = visitor.address;
    app.limiter.solves.spend(asker)?;
    Ok(Turn { solver: &app.solver, asker, _permit: app.limiter.solver_turns.take(asker).await })
}

impl Turn<'_> {
    pub async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce(&mut Budget) -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        self.solver.run(self.asker, job).await
    }

    /// The JSON can be long, so it is written on the solver's thread too.
    pub async fn answer<T: Serialize>(
        self,
        job: impl FnOnce(&mut Budget) -> Result<T, Refusal> + Send + 'static,
    ) -> Answer<Response> {
        Ok(self.run(|budget| job(budget).map(|found| Json(found).into_response())).await??)
    }
}
