//! The program's own JSON files, which a user may have saved again from any editor.

pub fn parse_json<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0)
}
