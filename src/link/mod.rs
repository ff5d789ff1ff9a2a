//! The address bar: routes and their parameters.
