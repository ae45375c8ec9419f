//! What several test programs share. Each uses a part of it.
#![allow(dead_code)]

pub mod kakuro;
pub mod samples;
#[cfg(feature = "server")]
pub mod server;
