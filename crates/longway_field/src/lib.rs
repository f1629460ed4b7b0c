//! A flow field that any number of agents share, and that repairs itself on a budget.
//!
//! Start at [`field`], which is plain Rust. With the default feature `bevy`, a field is a component, and
//! `FlowFieldPlugin` repairs it in any Bevy app.

#![warn(missing_docs)]

pub mod field;
pub mod grid;

/// The README's example runs as a test.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
