//! The engine, through its public API alone.

mod fair_words;
mod golden;
mod hanoi;
mod keys;
mod pasted_boards;
mod pasted_routes;
mod playing;
mod scores;
mod solver;
mod support;
mod words;
