//! An argument that is some text itself, or names the file or standard input that holds it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use hanoi_race_shared::protocol::{Code, Refusal};

const STDIN: &str = "-";
const MAX_BYTES: u64 = 4 << 20;

/// Parses what `argument` stands for. `code` is for a file that cannot be read.
pub fn read<T>(argument: &str, code: Code, parse: impl Fn(&str) -> Result<T, Refusal>) -> Result<T, Refusal> {
    let unreadable = |name: &str, error| Refusal::new(code, format!("Cannot read {name}: {error}."));
    if argument == STDIN {
        return parse(&text_of(io::stdin()).map_err(|error| unreadable("standard input", error))?);
    }
    let path = Path::new(argument);
    match parse(argument) {
        // An unquoted `1>13` leaves just such a file behind.
        Ok(_) if path.is_file() => Err(Refusal::new(
            code,
            format!(
                "{argument} is also the name of a file. Write ./{argument} for the file, or pipe the text in."
            ),
        )),
        Err(_) if path.exists() || looks_like_a_file(argument) => {
            parse(&File::open(path).and_then(text_of).map_err(|error| unreadable(argument, error))?)
        }
        as_text => as_text,
    }
}

/// The route's arguments as one. With none, the route is piped in.
pub fn route_argument(board: &str, route: &[String]) -> Result<String, Refusal> {
    let refuse = |message: &str| Err(Refusal::new(Code::BadMessage, message));
    let joined = if route.is_empty() { STDIN.to_owned() } else { route.join(" ") };
    if board == STDIN && joined == STDIN {
        refuse("Standard input can hold the board or the route, not both.")
    } else if route.is_empty() && io::stdin().is_terminal() {
        refuse("No route was given. Quote it, as in '1>3 1>2': the shell takes a bare > for a redirection.")
    } else {
        Ok(joined)
    }
}

fn looks_like_a_file(argument: &str) -> bool {
    let extension = Path::new(argument).extension().and_then(|extension| extension.to_str());
    let named = ["./", "../", "/"].iter().any(|start| argument.starts_with(start))
        || matches!(extension, Some("txt" | "json" | "csv"));
    named && !argument.contains([':', '?'])
}

fn text_of(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MiB", MAX_BYTES >> 20)));
    }
    decoded(bytes).ok_or_else(|| io::Error::other("it is not text in UTF-8 or UTF-16"))
}

/// Windows PowerShell's `>` and Notepad's "Unicode" write UTF-16, with a byte order mark.
fn decoded(bytes: Vec<u8>) -> Option<String> {
    let unit = match bytes[..] {
        [0xff, 0xfe, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        _ => return String::from_utf8(bytes).ok(),
    };
    let (pairs, []) = bytes.as_chunks() else { return None };
    char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<_, _>>().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_read_in_either_unicode_encoding() {
        let text = "\u{feff}A→C\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big] {
            assert_eq!(text_of(bytes).unwrap(), text);
        }
        assert!(text_of(&little[..little.len() - 1]).is_err());
        assert!(text_of(&b"1\x963"[..]).is_err());
    }

    #[test]
    fn endless_input_is_refused() {
        assert_eq!(text_of(io::repeat(b' ')).unwrap_err().to_string(), "it is larger than 4 MiB");
    }
}
