//! The real window, on a virtual screen.

mod editor;
mod playing;
mod storage;
