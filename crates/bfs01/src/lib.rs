//! Cheapest paths where a move is free or costs one.
