//! What the tests of the stored format and of the nodes' format share.

use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

pub fn fixture(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../tests/fixtures", name].iter().collect()
}

/// Asserts that `sample` is written as it was read, also if each of its objects has a field from a later release.
/// `through` takes it to the server's own types and back.
pub fn assert_pinned<T: Serialize + DeserializeOwned>(sample: &str, through: impl Fn(T) -> T) {
    let recorded: Value = serde_json::from_str(sample).unwrap();
    for text in [sample.to_owned(), with_unknown_fields(recorded.clone()).to_string()] {
        let read = serde_json::from_str(&text).unwrap_or_else(|error| panic!("{error}: {text}"));
        let written = serde_json::to_string(&through(read)).unwrap();
        assert_eq!(serde_json::from_str::<Value>(&written).unwrap(), recorded);
    }
}

fn with_unknown_fields(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(with_unknown_fields).collect(),
        // A ping's `t` is the client's own, and comes back as it was.
        Value::Object(fields) if fields.get("type") == Some(&json!("ping")) => Value::Object(fields),
        Value::Object(fields) => {
            let is_variant = fields.keys().any(|name| name.starts_with(char::is_uppercase));
            let unknown = (!is_variant).then(|| ("from_a_later_release".to_owned(), json!({"a": [1]})));
            fields
                .into_iter()
                .map(|(name, value)| (name, with_unknown_fields(value)))
                .chain(unknown)
                .collect()
        }
        other => other,
    }
}
