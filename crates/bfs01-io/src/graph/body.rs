//! Parses the rows of a file on all threads.
//!
//! The text is taken in waves of blocks. While the pool parses one wave, the calling thread joins
//! the edges of the wave before and reads the wave after. Order is kept, so the result and the
//! first fault do not depend on the threads.

use rayon::prelude::*;

use super::edges::Edges;
use super::layout::Layout;
use crate::Result;
use crate::text::{Block, Text};

const BLOCKS_A_THREAD: usize = 4;

/// Reads the rest of `text` as rows of `layout`.
pub(super) fn read(text: &mut Text, layout: &Layout) -> Result<Edges> {
    let mut wave = read_wave(text, layout);
    if let [Ok(only)] = &wave[..] {
        return layout.parse(only);
    }
    let mut edges = Edges::default();
    let mut parsed: Vec<Result<Edges>> = Vec::new();
    while !(wave.is_empty() && parsed.is_empty()) {
        let (to_parse, to_join) = (std::mem::take(&mut wave), std::mem::take(&mut parsed));
        let may_go_on = to_parse.last().is_some_and(Result::is_ok);
        // Reading stays on this thread, since the input's callbacks may need that.
        rayon::in_place_scope(|scope| -> Result<()> {
            scope.spawn(|_| {
                let blocks = to_parse.into_par_iter().with_max_len(1);
                parsed = blocks.map(|block| layout.parse(&block?)).collect();
            });
            to_join.into_iter().try_for_each(|next| edges.append(next?))?;
            if may_go_on {
                wave = read_wave(text, layout);
            }
            Ok(())
        })?;
    }
    Ok(edges)
}

/// The next blocks, ending early at the end of the text or with a fault.
fn read_wave(text: &mut Text, layout: &Layout) -> Vec<Result<Block>> {
    let mut wave = Vec::new();
    while wave.len() < BLOCKS_A_THREAD * rayon::current_num_threads()
        && wave.last().is_none_or(Result::is_ok)
        && let Some(block) = text.next_block(layout.separator).transpose()
    {
        wave.push(block);
    }
    wave
}
