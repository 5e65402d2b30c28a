//! Tables that line up on a terminal and are also Markdown.

use std::fmt;

pub struct Table {
    /// The first is the heading.
    rows: Vec<Vec<String>>,
    /// Columns of words come first. The rest are figures, set to the right.
    text_columns: usize,
}

impl Table {
    pub fn new(words: &[&str], figures: &[&str]) -> Self {
        let heading = words.iter().chain(figures).map(|&title| title.to_owned()).collect();
        Self { rows: vec![heading], text_columns: words.len() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        self.rows.push(cells.into_iter().collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let width =
            |column: usize| self.rows.iter().map(|row| row[column].chars().count()).fold(2, usize::max);
        let widths: Vec<_> = (0..self.rows[0].len()).map(width).collect();
        for (index, row) in self.rows.iter().enumerate() {
            for (column, (cell, &width)) in row.iter().zip(&widths).enumerate() {
                if column < self.text_columns {
                    write!(out, "| {cell:width$} ")?;
                } else {
                    write!(out, "| {cell:>width$} ")?;
                }
            }
            writeln!(out, "|")?;
            if index == 0 {
                for (column, &width) in widths.iter().enumerate() {
                    write!(
                        out,
                        "|-{}{}",
                        "-".repeat(width),
                        if column < self.text_columns { '-' } else { ':' }
                    )?;
                }
                writeln!(out, "|")?;
            }
        }
        Ok(())
    }
}

/// About three significant digits, which is all that a benchmark has.
pub fn figure(value: f64) -> String {
    match value.abs() {
        0.0 => "0".to_owned(),
        ..1.0 => format!("{value:.3}"),
        ..10.0 => format!("{value:.2}"),
        ..100.0 => format!("{value:.1}"),
        size => format!("{}{}", if value < 0.0 { "-" } else { "" }, grouped(size.round() as u64)),
    }
}

pub fn optional(value: Option<f64>) -> String {
    value.map_or_else(|| "–".to_owned(), figure)
}

pub fn grouped(count: u64) -> String {
    indicatif::HumanCount(count).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_line_up_and_figures_are_short() {
        let mut table = Table::new(&["load"], &["µs"]);
        table.row(["idle".to_owned(), optional(None)]);
        table.row(["duels".to_owned(), figure(12_345.6)]);
        table.row(["class".to_owned(), figure(7.126)]);
        let lines = [
            "| load  |     µs |",
            "|-------|-------:|",
            "| idle  |      – |",
            "| duels | 12,346 |",
            "| class |   7.13 |",
        ];
        assert_eq!(table.to_string().lines().collect::<Vec<_>>(), lines);
    }
}
