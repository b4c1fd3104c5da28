//! The back end for every processor, and the safe twin of the vector one.

use super::backend::{Lists, Operations, Ports};
use crate::grid::bits::layout::Ground;

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Operations for Portable {
    #[inline(always)]
    fn hand_over(
        self,
        ground: &[Ground],
        lists: &mut Lists<'_>,
        tile: u32,
        ports: &Ports,
        cells: [u64; 4],
    ) {
        for (offset, cells) in ports.offsets().into_iter().zip(cells) {
            let tile = (tile as usize).wrapping_add_signed(offset);
            let (Ground { free, open }, mark) = (ground[tile], &mut lists.marks[tile]);
            let fresh = cells & open & !mark.reached;
            lists.now[lists.now_len] = tile as u32;
            lists.now_len += usize::from((fresh & free != 0) & (mark.pending & free == 0));
            lists.next[lists.next_len] = tile as u32;
            lists.next_len += usize::from((fresh & !free != 0) & (mark.pending & !free == 0));
            mark.reached |= fresh;
            mark.pending |= fresh;
        }
    }

    #[inline(always)]
    fn stamp(self, plane: &mut [[u8; 8]; 8], cells: u64, byte: u8) {
        for (row, bytes) in plane.iter_mut().enumerate() {
            let stamped = (cells >> row & 0x0101_0101_0101_0101) * u64::from(byte);
            *bytes = (u64::from_le_bytes(*bytes) | stamped).to_le_bytes();
        }
    }
}
