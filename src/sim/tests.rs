//! The engine and faults on small circuits.
