//! Users’ own files.
