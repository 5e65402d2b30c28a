//! Values into and out of the two column types, and statements over many rows.

use std::fmt::{Display, Write};
use std::str::FromStr;

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sqlx::any::AnyRow;
use sqlx::{AnyConnection, AssertSqlSafe, Row};

use crate::ids::RoomCode;

const ROWS_PER_STATEMENT: usize = 200;

#[derive(Clone, Debug)]
pub enum Cell {
    Null,
    Number(i64),
    Text(String),
}

impl Cell {
    pub fn text(value: impl Display) -> Self {
        Self::Text(value.to_string())
    }

    pub fn json(value: &impl Serialize) -> Self {
        Self::Text(serde_json::to_string(value).expect("stored types have string keys"))
    }

    /// A unit variant, by its name in JSON.
    pub fn word(value: &impl Serialize) -> Self {
        serde_json::to_value(value).ok().and_then(|word| word.as_str().map(Self::text)).into()
    }
}

macro_rules! number_cells {
    ($($number:ty),*) => {$(
        impl From<$number> for Cell {
            fn from(value: $number) -> Self {
                Self::Number(value as i64)
            }
        }
    )*};
}
number_cells!(bool, u32, u64);

impl<T: Into<Cell>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Null, Into::into)
    }
}

pub fn is_postgres(conn: &AnyConnection) -> bool {
    conn.backend_name() == "PostgreSQL"
}

/// Runs `statement` with `rows` in place of its `{rows}`, and counts the rows that it changed.
pub async fn run_for_rows(conn: &mut AnyConnection, statement: &str, rows: &[Vec<Cell>]) -> Result<u64> {
    let mut changed = 0;
    for rows in rows.chunks(ROWS_PER_STATEMENT) {
        let sql = statement.replace("{rows}", &placeholders(rows, is_postgres(conn)));
        // Long statements are seldom the same twice, and would only crowd the cache.
        let mut query = sqlx::query(AssertSqlSafe(sql)).persistent(rows.len() <= 2);
        for cell in rows.iter().flatten() {
            query = match cell {
                Cell::Null => query,
                Cell::Number(number) => query.bind(*number),
                Cell::Text(text) => query.bind(text.as_str()),
            };
        }
        changed += query.execute(&mut *conn).await?.rows_affected();
    }
    Ok(changed)
}

/// A null is spelled out, since a bound one needs a type. SQLite looks numbered parameters up one by one.
fn placeholders(rows: &[Vec<Cell>], numbered: bool) -> String {
    let mut sql = String::from("VALUES ");
    let mut count = 0;
    for (index, row) in rows.iter().enumerate() {
        sql.push_str(if index == 0 { "(" } else { ",(" });
        for cell in row {
            match cell {
                Cell::Null => sql.push_str("NULL,"),
                _ if numbered => {
                    count += 1;
                    let _ = write!(sql, "${count},");
                }
                _ => sql.push_str("?,"),
            }
        }
        sql.pop();
        sql.push(')');
    }
    sql
}

/// For `IN (…)`. Such a statement is seldom the same twice, so keep it out of the cache.
pub fn in_list(numbers: impl IntoIterator<Item = u32>) -> String {
    numbers.into_iter().map(|number| number.to_string()).collect::<Vec<_>>().join(",")
}

pub trait Columns {
    fn optional_number<T: TryFrom<i64>>(&self, column: &str) -> Result<Option<T>>;
    fn optional_text(&self, column: &str) -> Result<Option<String>>;

    fn number<T: TryFrom<i64>>(&self, column: &str) -> Result<T> {
        self.optional_number(column)?.with_context(|| damaged(column))
    }

    fn flag(&self, column: &str) -> Result<bool> {
        Ok(self.number::<i64>(column)? != 0)
    }

    fn text(&self, column: &str) -> Result<String> {
        self.optional_text(column)?.with_context(|| damaged(column))
    }

    fn parsed<T: FromStr>(&self, column: &str) -> Result<T> {
        self.optional_parsed(column)?.with_context(|| damaged(column))
    }

    fn json<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        self.optional_json(column)?.with_context(|| damaged(column))
    }

    fn optional_parsed<T: FromStr>(&self, column: &str) -> Result<Option<T>> {
        self.optional_text(column)?.map(|text| text.parse().ok().with_context(|| damaged(column))).transpose()
    }

    fn optional_json<T: DeserializeOwned>(&self, column: &str) -> Result<Option<T>> {
        let read = |text: String| serde_json::from_str(&text).with_context(|| damaged(column));
        self.optional_text(column)?.map(read).transpose()
    }

    fn room_code(&self, column: &str) -> Result<RoomCode> {
        RoomCode::parse(&self.text(column)?).with_context(|| damaged(column))
    }

    fn word<T: DeserializeOwned>(&self, column: &str) -> Result<T> {
        serde_json::from_value(self.text(column)?.into()).with_context(|| damaged(column))
    }
}

pub fn damaged(column: &str) -> String {
    format!("the stored column {column} is damaged")
}

impl Columns for AnyRow {
    fn optional_number<T: TryFrom<i64>>(&self, column: &str) -> Result<Option<T>> {
        let number: Option<i64> = self.try_get(column)?;
        number.map(|number| T::try_from(number).ok().with_context(|| damaged(column))).transpose()
    }

    fn optional_text(&self, column: &str) -> Result<Option<String>> {
        Ok(self.try_get(column)?)
    }
}
