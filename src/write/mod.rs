//! Answers to bytes.

pub mod json;
mod rows;
pub mod svg;
pub mod text;
