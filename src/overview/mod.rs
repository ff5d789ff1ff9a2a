//! The board at a glance: its map and its block diagram.
