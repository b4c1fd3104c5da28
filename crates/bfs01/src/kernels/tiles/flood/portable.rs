//! The back end for every processor, and the safe twin of the vector one.

use super::backend::{Operations, Ports, Woken};
use crate::kernels::tiles::side::Mark;
use crate::kernels::tiles::terrain::Ground;

#[derive(Clone, Copy, Debug)]
pub(super) struct Portable;

impl Operations for Portable {
    #[inline(always)]
    fn hand_over(
        self,
        ground: &[Ground],
        marks: &mut [Mark],
        tile: u32,
        ports: &Ports,
        cells: [u64; 4],
    ) -> Woken {
        let mut woken = Woken::default();
        for (port, (offset, cells)) in ports.offsets().into_iter().zip(cells).enumerate() {
            let tile = (tile as usize).wrapping_add_signed(offset);
            let (Ground { free, open }, mark) = (ground[tile], &mut marks[tile]);
            let fresh = cells & open & !mark.reached;
            let wakes =
                |kind: u64| u8::from((fresh & kind != 0) & (mark.pending & kind == 0)) << port;
            woken = Woken { now: woken.now | wakes(free), next: woken.next | wakes(!free) };
            mark.reached |= fresh;
            mark.pending |= fresh;
        }
        woken
    }

    #[inline(always)]
    fn stamp(self, plane: &mut [[u8; 8]; 8], cells: u64, byte: u8) {
        for (row, bytes) in plane.iter_mut().enumerate() {
            let stamped = (cells >> row & 0x0101_0101_0101_0101) * u64::from(byte);
            *bytes = (u64::from_le_bytes(*bytes) | stamped).to_le_bytes();
        }
    }
}
