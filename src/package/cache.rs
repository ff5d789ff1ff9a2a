//! Things that are worked out once from a package, and then kept for as long as the program runs.

use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

type Kept = &'static (dyn Any + Send + Sync);

pub struct Cache(Mutex<BTreeMap<(TypeId, String), Kept>>);

impl Cache {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// The value of this type and name. `build` may itself use the cache.
    pub fn get<T: Any + Send + Sync>(&self, name: &str, build: impl FnOnce() -> T) -> &'static T {
        let (key, entries) =
            ((TypeId::of::<T>(), name.into()), || self.0.lock().unwrap_or_else(PoisonError::into_inner));
        let known: Option<Kept> = entries().get(&key).copied();
        let kept: &'static dyn Any = known.unwrap_or_else(|| {
            let built: Kept = Box::leak(Box::new(build()));
            *entries().entry(key).or_insert(built)
        });
        kept.downcast_ref().expect("the key holds the type")
    }
}
