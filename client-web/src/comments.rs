//! Comments and JSDoc are for those who work on the source, and would be a seventh of a page's weight.

/// Blanks the comments that have lines to themselves, so that a stack trace still names the source's lines.
pub fn left_out(script: &str) -> String {
    let mut served = String::with_capacity(script.len());
    let mut rest = script;
    let mut is_in_template = false;
    while let Some(line) = rest.split_inclusive('\n').next() {
        if let Some(comment) = comment_at(rest).filter(|_| !is_in_template) {
            served.extend(comment.matches('\n'));
            rest = &rest[comment.len()..];
        } else {
            is_in_template ^= line.matches('`').count() % 2 == 1;
            served.push_str(line);
            rest = &rest[line.len()..];
        }
    }
    served
}

fn comment_at(text: &str) -> Option<&str> {
    let length = match text.trim_start_matches(' ').get(..2)? {
        "//" => text.find('\n')?,
        "/*" => text.find("*/")? + "*/".len(),
        _ => return None,
    };
    text[length..].starts_with('\n').then_some(&text[..length])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_leaves_only_its_line_ends() {
        let script =
            "/** One `line. */\nlet a;\n  /**\n   * @type {B}\n   */\n  let b;\n  // Why.\n/* Why. */\n";
        assert_eq!(left_out(script), "\nlet a;\n\n\n\n  let b;\n\n\n");
    }

    #[test]
    fn what_shares_a_line_with_code_or_is_quoted_stays() {
        for script in [
            "/** @type {A} */ (a).go(); // Why.\n",
            "go(/** @type {A} */\n  a);\n",
            "const snippet = `\n// Shown to a player.\n`;\n",
            "/** Never closed\n",
        ] {
            assert_eq!(left_out(script), script);
        }
    }
}
