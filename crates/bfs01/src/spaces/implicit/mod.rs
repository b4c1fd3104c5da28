//! Spaces given by a closure from a state to its moves.

mod callback;
mod hashed;
mod indexed;
mod interned;
mod line;
mod table;

pub use callback::{Fallible, Guided, Moves, Outcome};
pub use hashed::{Hashed, search};
pub use indexed::Indexed;
pub use interned::StateDistances;
pub use line::{Line, Op};
