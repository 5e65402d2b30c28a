//! Compressing an answer, whole or in pieces.

use std::io::Write;

use axum::http::{HeaderMap, HeaderValue, header};
use flate2::write::{DeflateEncoder, GzEncoder};
use flate2::{Compression, Crc};

/// RFC 1952: deflate, with no name and no time.
const HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
/// For what is compressed for each reader.
pub const QUICK: Compression = Compression::new(2);

pub fn is_accepted(request: &HeaderMap) -> bool {
    let lists = request.get_all(header::ACCEPT_ENCODING).iter().filter_map(|value| value.to_str().ok());
    lists.flat_map(|list| list.split(',')).any(|coding| {
        let (name, weight) = coding.split_once(';').unwrap_or((coding, ""));
        let weight = weight.split_once('=').map_or("1", |(_, weight)| weight.trim());
        name.trim().eq_ignore_ascii_case("gzip") && weight.parse() != Ok(0.0)
    })
}

pub fn declare(response: &mut HeaderMap) {
    response.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
}

pub fn whole(content: &[u8], level: Compression) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), level);
    encoder.write_all(content).and_then(|()| encoder.finish()).expect("a Vec takes every write")
}

/// One gzip stream. Each piece has a compressor of its own, since one that waited for the reader would hold 300 KB.
#[derive(Default)]
pub struct Pieces {
    checksum: Crc,
    has_begun: bool,
}

impl Pieces {
    pub fn compress(&mut self, piece: &[u8], is_last: bool) -> std::io::Result<Vec<u8>> {
        let header = if std::mem::replace(&mut self.has_begun, true) { &[][..] } else { &HEADER };
        let mut encoder = DeflateEncoder::new(header.to_vec(), QUICK);
        encoder.write_all(piece)?;
        self.checksum.update(piece);
        if !is_last {
            return encoder.flush_finish();
        }
        let mut compressed = encoder.finish()?;
        compressed.extend([self.checksum.sum(), self.checksum.amount()].map(u32::to_le_bytes).as_flattened());
        Ok(compressed)
    }
}
