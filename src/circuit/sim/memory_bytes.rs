//! Sends memories as runs of bytes. Left to itself, serde would visit each of their bytes in turn.

use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serializer};
use serde_bytes::{ByteBuf, Bytes};

pub fn serialize<S: Serializer>(memories: &[Arc<Vec<u8>>], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(memories.iter().map(|memory| Bytes::new(memory)))
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Arc<Vec<u8>>>, D::Error> {
    Ok(Vec::<ByteBuf>::deserialize(deserializer)?.into_iter().map(|bytes| Arc::new(bytes.into_vec())).collect())
}
