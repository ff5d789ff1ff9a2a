//! Values that the site fetches when they are needed, with all the code and data that only they lead to.
//! The command has them all from the start.

#[cfg(target_arch = "wasm32")]
use {futures::future::LocalBoxFuture, wasm_split_helpers::SplitLoaderError};

pub const NOT_FETCHED: &str = "part of spritescope could not be fetched; check the connection, or reload the page";

#[derive(Clone, Copy)]
pub struct OnDemand<T> {
    /// `None` until it has been fetched.
    pub get: fn() -> Option<T>,
    /// After a failure, another call tries again.
    #[cfg(target_arch = "wasm32")]
    pub fetch: fn() -> LocalBoxFuture<'static, Result<T, SplitLoaderError>>,
}

/// `on_demand!(part, Type, value)`. Values that name the same part come in one file.
#[cfg(target_arch = "wasm32")]
macro_rules! on_demand {
    ($part:ident, $type:ty, $value:expr) => {{
        use wasm_split_helpers::{SplitLoaderError, wasm_split};

        static FETCHED: std::sync::OnceLock<$type> = std::sync::OnceLock::new();

        #[wasm_split($part, fallible)]
        fn fetch() -> Result<$type, SplitLoaderError> {
            Ok(*FETCHED.get_or_init(|| $value))
        }

        crate::on_demand::OnDemand { get: || FETCHED.get().copied(), fetch: || Box::pin(fetch()) }
    }};
}

#[cfg(not(target_arch = "wasm32"))]
macro_rules! on_demand {
    ($part:ident, $type:ty, $value:expr) => {
        crate::on_demand::OnDemand::<$type> { get: || Some($value) }
    };
}

pub(crate) use on_demand;
