//! Traces as VCD and CSV.
