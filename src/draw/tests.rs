//! Geometry, routing and each drawing rule.
