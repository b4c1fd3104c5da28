//! Parses the rows of a file on all threads.
//!
//! The text is taken in batches of blocks. While the pool parses one batch, the calling thread joins
//! the edges of the batch before and reads the batch after. Order is kept, so the result and the
//! first fault do not depend on the threads.

use rayon::prelude::*;

use super::edges::Edges;
use super::schema::Schema;
use crate::Result;
use crate::text::{Block, Text};

const BLOCKS_A_THREAD: usize = 4;

/// Reads the rest of `text` as rows of `schema`.
pub(super) fn read(text: &mut Text, schema: &Schema) -> Result<Edges> {
    let mut batch = read_batch(text, schema);
    if let [Ok(only)] = &batch[..] {
        return schema.parse(only);
    }
    let mut edges = Edges::default();
    let mut parsed: Vec<Result<Edges>> = Vec::new();
    while !(batch.is_empty() && parsed.is_empty()) {
        let (to_parse, to_join) = (std::mem::take(&mut batch), std::mem::take(&mut parsed));
        let may_go_on = to_parse.last().is_some_and(Result::is_ok);
        // Reading stays on this thread, since the input's callbacks may need that.
        rayon::in_place_scope(|scope| -> Result<()> {
            scope.spawn(|_| {
                let blocks = to_parse.into_par_iter().with_max_len(1);
                parsed = blocks.map(|block| schema.parse(&block?)).collect();
            });
            to_join.into_iter().try_for_each(|next| edges.append(next?))?;
            if may_go_on {
                batch = read_batch(text, schema);
            }
            Ok(())
        })?;
    }
    Ok(edges)
}

/// The next blocks, ending early at the end of the text or with a fault.
fn read_batch(text: &mut Text, schema: &Schema) -> Vec<Result<Block>> {
    let mut batch = Vec::new();
    while batch.len() < BLOCKS_A_THREAD * rayon::current_num_threads()
        && batch.last().is_none_or(Result::is_ok)
        && let Some(block) = text.next_block(schema.separator).transpose()
    {
        batch.push(block);
    }
    batch
}
