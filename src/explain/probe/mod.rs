//! Asking why, tracing nets and diagnosing faults.
