//! The AVX2 back end: four neighbouring tiles, or half a plane of bytes, to a vector.
//!
//! Its safe twin is [`super::portable`], and every grid test runs on both.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::backend::{Operations, Ports, Woken};
use crate::kernels::tiles::side::Mark;
use crate::kernels::tiles::terrain::Ground;

/// Proof that the processor has the instructions that this file enables.
#[derive(Clone, Copy, Debug)]
pub(in crate::kernels::tiles) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    /// Runs `work` with the instructions enabled for whatever is inlined into it.
    #[inline(always)]
    pub(super) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,popcnt")]
        fn enabled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { enabled(work) }
    }
}

impl Operations for Avx2 {
    #[inline(always)]
    fn hand_over(
        self,
        ground: &[Ground],
        marks: &mut [Mark],
        tile: u32,
        ports: &Ports,
        cells: [u64; 4],
    ) -> Woken {
        let centre = tile as usize;
        assert!(ports.span() <= centre && centre + ports.span() < ground.len().min(marks.len()));
        let [a, b, c, d] = ports.offsets();
        // SAFETY: `self` proves the features. No offset passes `span`, so by the assertion every
        // pointer is to an element of its slice; a `Ground` or a `Mark` is two `u64`s, 16 bytes.
        unsafe {
            let ground = ground.as_ptr().add(centre).cast::<__m128i>();
            let marks = marks.as_mut_ptr().add(centre).cast::<__m128i>();
            let load = |pairs: *const __m128i| {
                let ac = _mm256_loadu2_m128i(pairs.offset(c), pairs.offset(a));
                let bd = _mm256_loadu2_m128i(pairs.offset(d), pairs.offset(b));
                (_mm256_unpacklo_epi64(ac, bd), _mm256_unpackhi_epi64(ac, bd))
            };
            let ((free, open), (reached, pending)) = (load(ground), load(marks));
            let fresh = _mm256_andnot_si256(reached, _mm256_and_si256(cast(cells), open));

            let (reached, now_pending) =
                (_mm256_or_si256(reached, fresh), _mm256_or_si256(pending, fresh));
            let [new_a, new_c]: [__m128i; 2] = cast(_mm256_unpacklo_epi64(reached, now_pending));
            let [new_b, new_d]: [__m128i; 2] = cast(_mm256_unpackhi_epi64(reached, now_pending));
            // In a single column of tiles, the idle ports to the sides coincide with those above and
            // below, so those are stored last.
            for (offset, mark) in [(a, new_a), (b, new_b), (c, new_c), (d, new_d)] {
                _mm_storeu_si128(marks.offset(offset), mark);
            }

            let is_zero = |cells| _mm256_cmpeq_epi64(cells, _mm256_setzero_si256());
            let wakes = |fresh, pending| {
                _mm256_movemask_pd(cast(_mm256_andnot_si256(is_zero(fresh), is_zero(pending))))
                    as u8
            };
            Woken {
                now: wakes(_mm256_and_si256(free, fresh), _mm256_and_si256(free, pending)),
                next: wakes(_mm256_andnot_si256(free, fresh), _mm256_andnot_si256(free, pending)),
            }
        }
    }

    #[inline(always)]
    fn stamp(self, plane: &mut [[u8; 8]; 8], cells: u64, byte: u8) {
        for (half, rows) in plane.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let row_bits: __m256i = cast([0, 1, 2, 3].map(|row| [1u8 << (4 * half + row); 8]));
            // SAFETY: `self` proves the features, and no pointer is involved.
            *rows = cast(unsafe {
                let chosen = _mm256_cmpeq_epi8(
                    _mm256_and_si256(_mm256_set1_epi64x(cells as i64), row_bits),
                    row_bits,
                );
                _mm256_or_si256(cast(*rows), _mm256_and_si256(chosen, _mm256_set1_epi8(byte as i8)))
            });
        }
    }
}
