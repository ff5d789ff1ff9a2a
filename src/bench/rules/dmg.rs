//! The Game Boy picture by rule.
