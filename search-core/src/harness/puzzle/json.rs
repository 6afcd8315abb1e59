//! An answer as JSON.

use serde::Serialize;
use serde_content::{Data, Number, Serializer, Value};
use serde_json::value::{RawValue, to_raw_value};

use super::failure::Failure;
use crate::harness::panics;

/// A case's answer, if it has one, or why JSON cannot hold that answer.
pub type Json = Result<Option<Box<RawValue>>, Failure>;

pub fn to_json(answer: &impl Serialize) -> Json {
    panics::catch(|| {
        let json = to_raw_value(answer).map_err(Failure::unwritable)?;
        // `serde_json` writes NaN and the infinities as null, with no error.
        if json.get().contains("null") && !is_finite(answer).map_err(Failure::unwritable)? {
            return Err(Failure::unwritable("JSON has no NaN and no infinity"));
        }
        Ok(Some(json))
    })?
}

/// Whether `value` holds no NaN and no infinity, at any depth.
fn is_finite(value: &impl Serialize) -> serde_content::Result<bool> {
    // A type may serialise differently for a binary format, so this asks for what JSON gets.
    Serializer::new().human_readable().serialize(value).map(|value| value_is_finite(&value))
}

fn value_is_finite(value: &Value<'_>) -> bool {
    match value {
        Value::Number(Number::F32(float)) => float.is_finite(),
        Value::Number(Number::F64(float)) => float.is_finite(),
        Value::Option(Some(inner)) => value_is_finite(inner),
        Value::Seq(items) | Value::Tuple(items) => items.iter().all(value_is_finite),
        Value::Map(entries) => entries.iter().all(|(_, value)| value_is_finite(value)),
        Value::Struct(inner) => fields_are_finite(&inner.data),
        Value::Enum(inner) => fields_are_finite(&inner.data),
        _ => true,
    }
}

fn fields_are_finite(data: &Data<'_>) -> bool {
    match data {
        Data::Unit => true,
        Data::NewType { value } => value_is_finite(value),
        Data::Tuple { values } => values.iter().all(value_is_finite),
        Data::Struct { fields } => fields.iter().all(|(_, value)| value_is_finite(value)),
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[derive(Serialize)]
    struct Wrapper(f32);

    #[derive(Serialize)]
    enum Holder {
        Newtype(Option<Wrapper>),
        Tuple(i128, Vec<f64>),
        Struct { map: BTreeMap<u128, f64> },
    }

    #[test]
    fn nan_is_refused_beside_a_128_bit_integer_and_none_is_not() {
        assert!(to_json(&(1_u128, f64::NAN)).is_err());
        let json = to_json(&(1_u128 << 64, None::<f64>)).unwrap().unwrap();
        assert_eq!(json.get(), "[18446744073709551616,null]");
    }

    #[test]
    fn a_float_is_found_in_every_kind_of_container_beside_128_bit_integers() {
        for (float, expected) in [(1.5, true), (f64::NAN, false), (f64::NEG_INFINITY, false)] {
            for holder in [
                Holder::Newtype(Some(Wrapper(float as f32))),
                Holder::Tuple(i128::MIN, vec![0.0, float]),
                Holder::Struct { map: [(u128::MAX, float)].into() },
            ] {
                assert_eq!(is_finite(&(u128::MAX, holder)).unwrap(), expected);
            }
        }
    }
}
