//! State of which the page has one. Each kind is a type of its own, private to the module that uses it.

use std::any::{Any, TypeId};
use std::cell::RefCell;

use leptos::prelude::{Owner, untrack};
use rustc_hash::FxHashMap;

thread_local! {
    /// The owner is made before any view, so it outlives them all.
    static GLOBALS: (Owner, RefCell<FxHashMap<TypeId, &'static dyn Any>>) = (Owner::new(), RefCell::default());
}

/// Made when it is first asked for. Its signals last as long as the page, whichever view asked.
pub fn global<T: Default + 'static>() -> &'static T {
    GLOBALS.with(|(owner, made)| {
        let known: Option<&dyn Any> = made.borrow().get(&TypeId::of::<T>()).copied();
        let value = known.unwrap_or_else(|| {
            let new: &dyn Any = Box::leak(Box::new(owner.with(|| untrack(T::default))));
            made.borrow_mut().insert(TypeId::of::<T>(), new);
            new
        });
        value.downcast_ref().expect("the key is the type")
    })
}
