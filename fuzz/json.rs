//! Changes one value of a JSON document. A changed byte would seldom get past its syntax.

use libfuzzer_sys::fuzzer_mutate;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

/// `None` if `bytes` are not a JSON object.
pub fn mutate(bytes: &[u8], seed: u32) -> Option<Vec<u8>> {
    let mut document = serde_json::from_slice(bytes).ok().filter(Value::is_object)?;
    let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed.into());
    let mut pick = |among: usize| chance.random_range(0..among.max(1));
    let size = count(&document);
    let other = nth(&mut document, &mut pick(size))?.clone();
    let edges = [
        0,
        1,
        2,
        -1,
        7,
        100,
        255,
        256,
        1_000,
        65_535,
        1_000_000,
        i32::MAX.into(),
        i32::MIN.into(),
        u32::MAX.into(),
        i64::MAX,
        i64::MIN,
    ];
    let odd = json!([null, true, false, "", " ", "é\u{0}<&", 0.5, 1e300, [], {}]);
    match (nth(&mut document, &mut pick(size))?, pick(8)) {
        (value, 0) => *value = other,
        (value, 1) => *value = odd[pick(10)].clone(),
        (Value::String(text), 2..6) => {
            let (size, mut bytes) = (text.len(), std::mem::take(text).into_bytes());
            bytes.resize(size + 16, 0);
            let size = fuzzer_mutate(&mut bytes, size, size + 16);
            *text = String::from_utf8_lossy(&bytes[..size]).into_owned();
        }
        (Value::Array(items), 2..4) => items.truncate(pick(items.len())),
        (Value::Array(items), 4..6) if !items.is_empty() => drop(items.remove(pick(items.len()))),
        (Value::Array(items), _) => {
            items.push(items.get(pick(items.len())).cloned().unwrap_or(other))
        }
        (Value::Object(keys), 2..6) => {
            let key = keys.keys().nth(pick(keys.len()))?.clone();
            keys.remove(&key);
        }
        (Value::Object(keys), _) => keys.extend(other.as_object().cloned().unwrap_or_default()),
        (value, _) => *value = edges[pick(edges.len())].into(),
    }
    serde_json::to_vec(&document).ok()
}

fn count(value: &Value) -> usize {
    1 + match value {
        Value::Array(items) => items.iter().map(count).sum(),
        Value::Object(keys) => keys.values().map(count).sum(),
        _ => 0,
    }
}

/// In the order that they are written.
fn nth<'a>(value: &'a mut Value, skip: &mut usize) -> Option<&'a mut Value> {
    let Some(fewer) = skip.checked_sub(1) else { return Some(value) };
    *skip = fewer;
    match value {
        Value::Array(items) => items.iter_mut().find_map(|item| nth(item, skip)),
        Value::Object(keys) => keys.values_mut().find_map(|item| nth(item, skip)),
        _ => None,
    }
}
