//! One visit to a batch of tiles, written once over the few operations that a back end supplies.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::portable::Portable;
use super::reach::{Diagonal, Reach, Straight};
use super::{BATCH, Batch};
use crate::grid::bits::Visit;
use crate::grid::bits::layout::{Ground, Layout};
use crate::grid::bits::side::Front;
use crate::grid::lattice::Lattice;

/// The number of tiles that flood in step with each other.
const LANES: usize = 8;

/// A number for each cell of a tile, as four planes of bytes from the lowest up; each plane has a
/// word to a row.
pub(in crate::grid::bits) type Planes = [[[u8; 8]; 8]; 4];

/// The instructions that a kernel runs on.
#[derive(Clone, Copy, Debug)]
pub(in crate::grid::bits) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Backend {
    fn best() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = Avx2::detect() {
            return Self::Avx2(avx2);
        }
        Self::Portable
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "tiles-portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "tiles-avx2",
        }
    }

    /// Runs `work`, which must be `#[inline(always)]`, compiled for this back end's instructions.
    #[inline(always)]
    pub fn vectorized(self, work: impl FnOnce()) {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(work),
        }
    }

    /// Writes `number` into the planes of the visited cells, which hold 0.
    pub fn stamp(self, tiles: &mut [Planes], visit: Visit<'_>, number: u32) {
        match self {
            Self::Portable => stamp(Portable, tiles, visit, number),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(
                #[inline(always)]
                || stamp(avx2, tiles, visit, number),
            ),
        }
    }
}

/// What differs between back ends.
pub(super) trait Operations: Copy {
    /// Makes the unreached open cells among `cells[i]` pending in the tile at `ports`' i-th offset
    /// from `tile`, and lists that tile if it was not waiting yet. Each list has four free slots.
    fn hand_over(
        self,
        ground: &[Ground],
        front: &mut Lists<'_>,
        tile: u32,
        ports: &Ports,
        cells: [u64; 4],
    );

    /// ORs `byte` into the entry of each of `cells`.
    fn stamp(self, plane: &mut [[u8; 8]; 8], cells: u64, byte: u8);
}

/// A [`Front`], unpacked so that its lengths can live in registers.
pub(super) struct Lists<'a> {
    pub marks: &'a mut [crate::grid::bits::side::Mark],
    pub now: &'a mut [u32],
    pub now_len: usize,
    pub next: &'a mut [u32],
    pub next_len: usize,
}

/// Four distinct tiles, as offsets from the one that hands cells to them.
#[derive(Clone, Debug)]
pub(super) struct Ports {
    offsets: [isize; 4],
    /// No offset is further from 0.
    span: usize,
    /// For each subset of the four, its offsets packed to the front.
    subsets: [[i32; 4]; 16],
}

impl Ports {
    fn new(offsets: [isize; 4]) -> Self {
        let subsets = std::array::from_fn(|subset| {
            let mut members =
                (0..4).filter(|port| subset >> port & 1 == 1).map(|port| offsets[port] as i32);
            std::array::from_fn(|_| members.next().unwrap_or(0))
        });
        Self {
            offsets,
            span: offsets.iter().fold(0, |span, offset| span.max(offset.unsigned_abs())),
            subsets,
        }
    }

    #[inline(always)]
    pub fn offsets(&self) -> [isize; 4] {
        self.offsets
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn span(&self) -> usize {
        self.span
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn subset(&self, members: usize) -> [i32; 4] {
        self.subsets[members % 16]
    }
}

#[derive(Clone, Copy, Debug)]
enum Neighborhood {
    Four,
    Six,
    Eight,
    EightGuarded,
}

/// How cells spread on one grid.
#[derive(Clone, Debug)]
pub(in crate::grid::bits) struct Spread {
    pub backend: Backend,
    neighborhood: Neighborhood,
    row_stride: isize,
    edges: Ports,
    others: Ports,
}

impl Spread {
    pub fn new(lattice: &Lattice, layout: &Layout, guard_corners: bool, vectors: bool) -> Self {
        let [layer, row] = layout.tile_strides().map(|stride| stride as isize);
        let corners = [-row - 1, -row + 1, row - 1, row + 1];
        let (neighborhood, others) = match lattice.steps.len() {
            4 => (Neighborhood::Four, corners),
            6 => (Neighborhood::Six, [-layer, layer, -1, 1]),
            _ if guard_corners => (Neighborhood::EightGuarded, corners),
            _ => (Neighborhood::Eight, corners),
        };
        let backend = if vectors { Backend::best() } else { Backend::Portable };
        Self {
            backend,
            neighborhood,
            row_stride: row,
            edges: Ports::new([-1, 1, -row, row]),
            others: Ports::new(others),
        }
    }

    #[inline]
    pub(super) fn visit(&self, ground: &[Ground], front: &mut Front, batch: Batch<'_>) {
        match self.neighborhood {
            Neighborhood::Four => self.dispatch::<Straight<false>>(ground, front, batch),
            Neighborhood::Six => self.dispatch::<Straight<true>>(ground, front, batch),
            Neighborhood::Eight => self.dispatch::<Diagonal<false>>(ground, front, batch),
            Neighborhood::EightGuarded => self.dispatch::<Diagonal<true>>(ground, front, batch),
        }
    }

    fn dispatch<R: Reach>(&self, ground: &[Ground], front: &mut Front, batch: Batch<'_>) {
        match self.backend {
            Backend::Portable => self.visit_with::<R>(Portable, ground, front, batch),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(avx2) => avx2.run(
                #[inline(always)]
                || self.visit_with::<R>(avx2, ground, front, batch),
            ),
        }
    }

    #[inline(always)]
    fn visit_with<R: Reach>(
        &self,
        operations: impl Operations,
        ground: &[Ground],
        front: &mut Front,
        batch: Batch<'_>,
    ) {
        let Batch { tiles, seeds, entries, cells } = batch;
        let tiles = &tiles[..tiles.len().min(BATCH)];
        let Front { marks, now, next } = front;
        let marks = &mut marks[..ground.len()];

        let (mut room, mut open) = ([0; BATCH], [0; BATCH]);
        for (lane, &tile) in tiles.iter().enumerate() {
            let (ground, mark) = (ground[tile as usize], &mut marks[tile as usize]);
            entries[lane] = mark.pending & ground.free | seeds.get(lane).unwrap_or(&0);
            room[lane] = ground.free & !mark.reached;
            if R::NEEDS_OPEN {
                open[lane] = ground.open;
            }
        }

        for start in (0..tiles.len()).step_by(LANES) {
            let lanes = |all: &[u64; BATCH]| all.as_chunks::<LANES>().0[start / LANES];
            cells.as_chunks_mut().0[start / LANES] =
                flood::<R>(lanes(entries), lanes(&room), lanes(&open));
        }

        // Every flood is marked before any hands over, so that none is handed cells it already has.
        now.make_room(8 * BATCH);
        next.make_room(9 * BATCH);
        for (&tile, &cells) in tiles.iter().zip(cells.iter()) {
            let (ground, mark) = (ground[tile as usize], &mut marks[tile as usize]);
            let walls = R::inside(cells, ground.open) & ground.open & !(mark.reached | cells);
            let waiting = mark.pending & !ground.free;
            next.push_if(tile, (walls != 0) & (waiting == 0));
            mark.reached |= cells | walls;
            mark.pending = waiting | walls;
        }

        let mut lists = Lists {
            marks,
            now: &mut now.slots,
            now_len: now.len,
            next: &mut next.slots,
            next_len: next.len,
        };
        for (&tile, &cells) in tiles.iter().zip(cells.iter()) {
            let spill = R::outside(cells, |rows, cols| {
                ground[(tile as isize + rows * self.row_stride + cols) as usize]
            });
            operations.hand_over(ground, &mut lists, tile, &self.edges, spill.edges);
            if R::HAS_OTHERS {
                operations.hand_over(ground, &mut lists, tile, &self.others, spill.others);
            }
        }
        (now.len, next.len) = (lists.now_len, lists.next_len);
    }
}

/// Grows each lane's cells through its room until none can grow. The compiler makes vectors of it.
#[inline(always)]
fn flood<R: Reach>(
    mut cells: [u64; LANES],
    room: [u64; LANES],
    open: [u64; LANES],
) -> [u64; LANES] {
    loop {
        let mut growth = 0;
        for lane in 0..LANES {
            let once = R::grow(cells[lane], room[lane], open[lane]);
            cells[lane] = R::grow(once, room[lane], open[lane]);
            growth |= cells[lane] ^ once;
        }
        if growth == 0 {
            return cells;
        }
    }
}

#[inline(always)]
fn stamp(operations: impl Operations, tiles: &mut [Planes], visit: Visit<'_>, number: u32) {
    for (plane, byte) in number.to_le_bytes().into_iter().enumerate().filter(|&(_, byte)| byte != 0)
    {
        for (&tile, &cells) in visit.words.iter().zip(visit.cells) {
            operations.stamp(&mut tiles[tile as usize][plane], cells, byte);
        }
    }
}
