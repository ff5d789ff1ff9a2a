//! Runs every part against its function table.
