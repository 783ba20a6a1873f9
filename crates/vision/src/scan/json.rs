//! What files of readings and of sample boxes have in common.

use serde_json::Value;

use super::ScanError;
use super::limits::MAX_JSON_BYTES;

/// The text without a byte-order mark, if it is within the limit.
pub(super) fn checked(text: &str) -> Result<&str, ScanError> {
    if text.len() > MAX_JSON_BYTES { Err(ScanError::TooLong) } else { Ok(text.trim_start_matches('\u{feff}')) }
}

/// The one value in the text, or the list of them if there is one to a line.
pub(super) fn parse(text: &str) -> Result<Value, ScanError> {
    let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
    let values = values.map_err(|error| ScanError::Json(error.to_string()))?;
    Ok(<[Value; 1]>::try_from(values).map_or_else(Value::Array, |[value]| value))
}

/// The innermost lists, the objects and the nulls of nested lists, in order.
pub(super) fn leaves(value: &Value) -> Vec<&Value> {
    match value.as_array() {
        Some(list) if list.iter().all(|item| item.is_array() || item.is_object() || item.is_null()) => {
            list.iter().flat_map(leaves).collect()
        }
        _ => vec![value],
    }
}

/// These values, if each is a number.
pub(super) fn numbers<'a>(values: impl IntoIterator<Item = &'a Value>) -> Option<Vec<f32>> {
    values.into_iter().map(|number| Some(number.as_f64()? as f32)).collect()
}
