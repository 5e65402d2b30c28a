//! The browser client's files. A release build embeds them; a debug build reads them from the source tree.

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
    Some((file.data, file.metadata.sha256_hash()))
}

/// The paths that [`asset`] knows, in no set order.
pub fn asset_paths() -> impl Iterator<Item = Cow<'static, str>> {
    Public::iter()
}

/// The template of a page, or of a part of one, by its name without `.html`.
pub fn template(name: &str) -> Option<String> {
    String::from_utf8(Pages::get(&format!("{name}.html"))?.data.into_owned()).ok()
}
