//! Moves as text, and their way from the journal to their races.
//!
//! A commit adds one journal row, however many rooms moved. Now and then, and whenever its writer has gone,
//! the journal is folded: its lines are sorted by race, so that a room can be loaded without reading it all.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::{Context, Result};
use hanoi_race_shared::protocol::{LoggedMove, Moved, PlayerId, Status};
use sqlx::AnyConnection;

use super::Epoch;
use super::sql::{Cell, Columns, damaged, run_for_rows};
use crate::ids::Id;
use crate::room::Run;

const KEEP_FOR_LIVE_RACES: &str =
    "INSERT INTO moves (race, lines) SELECT column1, column2 FROM ({rows}) AS folded
    WHERE EXISTS (SELECT 1 FROM races WHERE id = column1 AND ended_at IS NULL)";

fn write_move(text: &mut String, LoggedMove { from, to, ms, undo }: LoggedMove) {
    let _ = write!(text, "{from}{}{to}@{ms}", if undo { '<' } else { '>' });
}

fn read_move(text: &str) -> Option<LoggedMove> {
    let (step, ms) = text.split_once('@')?;
    let (from, to) = step.split_once(['<', '>'])?;
    Some(LoggedMove {
        from: from.parse().ok()?,
        to: to.parse().ok()?,
        ms: ms.parse().ok()?,
        undo: step.contains('<'),
    })
}

pub fn write_log(log: &[LoggedMove]) -> String {
    let mut text = String::new();
    for &logged in log {
        write_move(&mut text, logged);
        text.push(' ');
    }
    text.pop();
    text
}

pub fn read_log(text: &str) -> Result<Vec<LoggedMove>> {
    text.split_ascii_whitespace().map(read_move).collect::<Option<_>>().with_context(|| damaged("log"))
}

pub fn write_lines(entries: &[(Id, Moved)]) -> String {
    let mut lines = String::with_capacity(entries.len() * 52);
    for &(race, Moved { player, n, from, to, ms, undo, .. }) in entries {
        let _ = write!(lines, "{race} {player} {n} ");
        write_move(&mut lines, LoggedMove { from, to, ms, undo });
        lines.push('\n');
    }
    lines
}

/// Journal lines, sorted by race.
#[derive(Default)]
pub struct ByRace(HashMap<String, String>);

impl ByRace {
    pub fn add(&mut self, lines: &str) {
        for (race, line) in lines.split_inclusive('\n').filter_map(|line| line.split_once(' ')) {
            match self.0.get_mut(race) {
                Some(lines) => lines.push_str(line),
                None => drop(self.0.insert(race.to_owned(), line.to_owned())),
            }
        }
    }

    /// Takes the place of the journal of `epoch`, all of which it must hold. Call it inside a transaction.
    pub async fn store(&self, conn: &mut AnyConnection, epoch: Epoch) -> Result<u64> {
        sqlx::query("DELETE FROM journal WHERE epoch = $1").bind(epoch.0).execute(&mut *conn).await?;
        let rows: Vec<_> =
            self.0.iter().map(|(race, lines)| vec![Cell::text(race), Cell::text(lines)]).collect();
        run_for_rows(conn, KEEP_FOR_LIVE_RACES, &rows).await
    }
}

/// For a journal whose writer has gone. Call it inside a transaction.
pub async fn fold(conn: &mut AnyConnection, epoch: Epoch) -> Result<u64> {
    let read = sqlx::query("SELECT lines FROM journal WHERE epoch = $1").bind(epoch.0);
    let rows = read.fetch_all(&mut *conn).await?;
    let sort = move || {
        let mut by_race = ByRace::default();
        for row in rows {
            by_race.add(&row.text("lines")?);
        }
        anyhow::Ok(by_race)
    };
    tokio::task::spawn_blocking(sort).await??.store(conn, epoch).await
}

/// Adds folded moves to the logs that they continue. Repeats, and whatever follows a gap, are left out.
pub fn continue_runs(runs: &mut [Run], folded: &str) -> Result<()> {
    let read_line = |line: &str| -> Option<(PlayerId, usize, LoggedMove)> {
        let mut fields = line.split(' ');
        Some((fields.next()?.parse().ok()?, fields.next()?.parse().ok()?, read_move(fields.next()?)?))
    };
    let mut moves: Vec<_> =
        folded.lines().map(read_line).collect::<Option<_>>().with_context(|| damaged("lines"))?;
    moves.sort_by_key(|&(_, n, _)| n);
    for (player, n, logged) in moves {
        if let Some(run) = runs.iter_mut().find(|run| run.player == player)
            && run.status == Status::Racing
            && n == run.log.len() + 1
        {
            run.log.push(logged);
        }
    }
    Ok(())
}
