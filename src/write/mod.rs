//! Answers to bytes.

pub mod json;
pub mod svg;
pub mod text;
