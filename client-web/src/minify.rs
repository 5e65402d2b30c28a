//! Comments and indentation are for those who work on the source, and would be over a seventh of a page's weight.

/// Blanks the comments that have lines to themselves, so that a stack trace still names the source's lines.
pub fn without_comments(script: &str) -> String {
    let mut served = String::with_capacity(script.len());
    let mut rest = script;
    let mut is_in_template = false;
    while let Some(line) = rest.split_inclusive('\n').next() {
        if let Some(comment) = comment_at(rest).filter(|_| !is_in_template) {
            served.extend(comment.matches('\n'));
            rest = &rest[comment.len()..];
        } else {
            is_in_template ^= opens_or_closes_template(line);
            served.push_str(line);
            rest = &rest[line.len()..];
        }
    }
    served
}

/// Leaves the inside of a template literal alone, since its spaces may be shown.
pub fn without_indentation(script: &str) -> String {
    let mut served = String::with_capacity(script.len());
    let mut is_in_template = false;
    for line in script.split_inclusive('\n') {
        served.push_str(if is_in_template { line } else { line.trim_start_matches(' ') });
        is_in_template ^= opens_or_closes_template(line);
    }
    served
}

fn opens_or_closes_template(line: &str) -> bool {
    line.matches('`').count() % 2 == 1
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
        assert_eq!(without_comments(script), "\nlet a;\n\n\n\n  let b;\n\n\n");
    }

    #[test]
    fn indentation_stays_only_inside_a_template() {
        let script = "if (a) {\n  show(`one\n  two`);\n  go();\n}\n";
        assert_eq!(without_indentation(script), "if (a) {\nshow(`one\n  two`);\ngo();\n}\n");
    }

    #[test]
    fn what_shares_a_line_with_code_or_is_quoted_stays() {
        for script in [
            "/** @type {A} */ (a).go(); // Why.\n",
            "go(/** @type {A} */\n  a);\n",
            "const snippet = `\n// Shown to a player.\n`;\n",
            "/** Never closed\n",
        ] {
            assert_eq!(without_comments(script), script);
        }
    }
}
