//! The bfs01 command.

fn main() {}
