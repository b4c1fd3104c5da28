//! Readers and writers of maps and graphs for bfs01.
