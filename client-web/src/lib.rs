//! The browser client's files. A release build embeds them; a debug build reads them from the source tree.

mod minify;

use std::borrow::Cow;

use rust_embed::Embed;

#[derive(Embed)]
#[folder = "public"]
struct Public;

#[derive(Embed)]
#[folder = "pages"]
struct Pages;

/// A file as it is served, by its path from the site's root, with the SHA-256 of its source.
pub fn asset(path: &str) -> Option<(Cow<'static, [u8]>, [u8; 32])> {
    let file = Public::get(path)?;
    // The engine's port, at the root, is there to be read, so it stays whole.
    let is_page_code = (path.ends_with(".js") || path.ends_with(".css")) && path.contains('/');
    let content = match str::from_utf8(&file.data) {
        Ok(code) if is_page_code => {
            minify::without_indentation(&minify::without_comments(code)).into_bytes().into()
        }
        _ => file.data,
    };
    Some((content, file.metadata.sha256_hash()))
}

/// The template of a page, or of a part of one, by its name without `.html`.
pub fn template(name: &str) -> Option<String> {
    String::from_utf8(Pages::get(&format!("{name}.html"))?.data.into_owned()).ok()
}
