//! What is asked: a file for each question.

pub(crate) mod tight;
pub(crate) mod verify;
