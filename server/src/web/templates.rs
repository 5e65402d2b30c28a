//! A page's HTML, as far as it is the same for every visitor.

use std::sync::{Arc, LazyLock};

use dashmap::DashMap;

use super::assets;

/// An installed app is known by this file's address, and the file's own links start from there.
const KEEPS_ITS_ADDRESS: &str = "manifest.json";

/// Holds only the client's own pages, so it is bounded.
static PREPARED: LazyLock<DashMap<String, Arc<str>>> = LazyLock::new(DashMap::new);

pub fn template(name: &str) -> Option<Arc<str>> {
    if let Some(html) = PREPARED.get(name) {
        return Some(html.clone());
    }
    let html: Arc<str> = with_release_files(&with_link_preview(&with_parts(name)?)?).into();
    PREPARED.insert(name.to_owned(), html.clone());
    Some(html)
}

/// Puts `_part.html` in place of each `{{> part}}`.
fn with_parts(name: &str) -> Option<String> {
    let template = hanoi_race_client_web::template(name)?;
    let mut pieces = template.split("{{> ");
    let mut html = pieces.next()?.to_owned();
    for piece in pieces {
        let (part, rest) = piece.split_once("}}")?;
        html = html + with_parts(&format!("_{part}"))?.trim_end() + rest;
    }
    Some(html)
}

/// A link's card in a chat repeats the page's own title and description.
fn with_link_preview(html: &str) -> Option<String> {
    let title = between(html, "<title>", "</title>")?;
    let description = between(html, r#"<meta name="description" content=""#, "\"").unwrap_or_default();
    let tags =
        with_parts("_link-preview")?.replace("{{title}}", title).replace("{{description}}", description);
    Some(html.replacen("</head>", &(tags + "</head>"), 1))
}

/// Gives each file its fingerprinted address, and names a module's imports after it, so that a
/// browser fetches them all at once and not level by level.
fn with_release_files(html: &str) -> String {
    let mut modules = Vec::new();
    let mut served = String::new();
    for tag in html.split_inclusive('>') {
        let Some(path) = file_loaded_by(tag) else {
            served += tag;
            continue;
        };
        if tag.contains(r#"type="module""#) || tag.contains(r#"rel="modulepreload""#) {
            let known = modules.len();
            add_with_imports(path.to_owned(), &mut modules);
            for import in modules.iter().skip(known + 1) {
                served += &format!(r#"<link rel="modulepreload" href="{}">"#, assets::fingerprinted(import));
            }
        }
        served += &tag.replace(&format!("\"{path}\""), &format!("\"{}\"", assets::fingerprinted(path)));
    }
    served
}

/// `text` ends with the tag.
fn file_loaded_by(text: &str) -> Option<&str> {
    let (_, tag) = text.rsplit_once('<')?;
    let path = between(tag, if tag.starts_with("link ") { " href=\"" } else { " src=\"" }, "\"")?;
    (path != KEEPS_ITS_ADDRESS && assets::exists(path)).then_some(path)
}

fn add_with_imports(path: String, modules: &mut Vec<String>) {
    if modules.contains(&path) {
        return;
    }
    modules.push(path.clone());
    for import in imports_of(assets::text(&path).unwrap_or_default()) {
        add_with_imports(resolve(&path, import), modules);
    }
}

/// Relies on the client's formatter, which starts these lines at the margin. One that is missed costs only time.
fn imports_of(script: &str) -> impl Iterator<Item = &str> {
    let statements = script.lines().filter(|line| {
        ["import ", "export {", "export *", "} from "].iter().any(|start| line.starts_with(start))
    });
    statements.filter_map(|line| Some(line.strip_suffix("\";")?.rsplit_once('"')?.1))
}

fn resolve(importer: &str, import: &str) -> String {
    let root = url::Url::parse("file:///").and_then(|root| root.join(importer)?.join(import));
    root.map(|url| url.path()[1..].to_owned()).unwrap_or_default()
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_static_imports_are_fetched_ahead() {
        let script = "/** @import { A } from \"./types.js\" */\nimport \"./a.js\";\nimport { b } from \"../b.js\";\n\
            import {\n  c,\n} from \"./c.js\";\nexport { d } from \"./d.js\";\nexport const e = \"./e.js\";\n\
            import(\"./later.js\");\n";
        let found: Vec<_> = imports_of(script).map(|import| resolve("room/views/x.js", import)).collect();
        assert_eq!(found, ["room/views/a.js", "room/b.js", "room/views/c.js", "room/views/d.js"]);
    }
}
