//! Loading boards, good and bad.
