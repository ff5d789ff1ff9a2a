//! Stories, sheet pages and lessons.
