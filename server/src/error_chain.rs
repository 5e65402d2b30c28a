//! Errors as an operator reads them.

/// An error and its causes on one line, without those that a library has already repeated in their effect.
pub fn one_line(error: &anyhow::Error) -> String {
    let mut line = String::new();
    for cause in error.chain() {
        // sqlx would add the place in the database's own source code.
        let of_database = cause.downcast_ref().and_then(sqlx::Error::as_database_error);
        let text = of_database.map_or_else(|| cause.to_string(), |error| error.message().to_owned());
        if !line.contains(&text) {
            line = if line.is_empty() { text } else { format!("{line}: {text}") };
        }
        if of_database.is_some() {
            break;
        }
    }
    line.replace('\n', " ")
}
