//! One visit to a batch of tiles, written once over the few operations that a back end supplies.

#[cfg(target_arch = "x86_64")]
use super::avx2::Avx2;
use super::neighborhood::{Diagonal, Neighborhood, Solid, Straight};
use super::portable::Portable;
use super::{BATCH, Batch};
use crate::kernels::lattice::Lattice;
use crate::kernels::tiles::Visit;
use crate::kernels::tiles::side::{Front, Mark};
use crate::kernels::tiles::terrain::Ground;
use crate::kernels::tiles::tiling::Tiling;
use crate::kernels::tiles::work_list::WorkList;
use crate::memory::prefetch;

/// The number of tiles that flood in step with each other.
const LANES: usize = 8;

/// A byte for each cell of a tile, row by row.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(in crate::kernels::tiles) struct Bytes(pub [[u8; 8]; 8]);

/// The instructions that a kernel runs on.
#[derive(Clone, Copy, Debug)]
pub(in crate::kernels::tiles) enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Backend {
    /// The best that the processor has, if `vectors` are allowed.
    pub fn new(vectors: bool) -> Self {
        if vectors {
            #[cfg(target_arch = "x86_64")]
            return Avx2::detect().map_or(Self::Portable, Self::Avx2);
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
    pub fn vectorized<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(work),
        }
    }

    /// ORs `byte(tile, cells)` into the entries of the visited cells.
    #[inline(always)]
    pub fn stamp(self, tiles: &mut [Bytes], visit: Visit<'_>, byte: impl FnMut(u32, u64) -> u8) {
        match self {
            Self::Portable => stamp(Portable, tiles, visit, byte),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(
                #[inline(always)]
                move || stamp(avx2, tiles, visit, byte),
            ),
        }
    }
}

/// What differs between back ends.
pub(super) trait Operations: Copy {
    /// Makes the unreached open cells among `cells[i]` pending in the tile at the i-th port of `tile`.
    fn hand_over(
        self,
        ground: &[Ground],
        marks: &mut [Mark],
        tile: u32,
        ports: &Ports,
        cells: [u64; 4],
    ) -> Woken;

    /// ORs `byte` into the entry of each of `cells`.
    fn stamp(self, plane: &mut [[u8; 8]; 8], cells: u64, byte: u8);
}

/// A bit for each port whose tile has just got its first pending free cell, or its first pending wall.
#[derive(Clone, Copy, Default)]
pub(super) struct Woken {
    pub now: u8,
    pub next: u8,
}

/// Four tiles, as offsets from the one that hands cells to them.
#[derive(Clone, Debug)]
pub(super) struct Ports {
    offsets: [isize; 4],
    /// No offset is further from 0.
    #[cfg(target_arch = "x86_64")]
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
            #[cfg(target_arch = "x86_64")]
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

    /// Lists the tiles at the `woken` ports of each of `tiles`, without a branch.
    #[inline(always)]
    fn list(&self, list: &mut WorkList, tiles: &[u32], woken: impl Iterator<Item = u8>) {
        let mut end = list.end();
        for (&tile, ports) in tiles.iter().zip(woken) {
            let subset = self.subsets[usize::from(ports % 16)];
            end.slots[end.len..end.len + 4]
                .copy_from_slice(&subset.map(|offset| tile.wrapping_add_signed(offset)));
            end.len += ports.count_ones() as usize;
        }
    }
}

#[derive(Clone, Copy, Debug)]
enum Kind {
    Four,
    Six,
    Eight,
    EightGuarded,
    Eighteen,
    TwentySix,
}

/// How cells spread on one grid.
#[derive(Clone, Debug)]
pub(in crate::kernels::tiles) struct Spread {
    pub backend: Backend,
    neighborhood: Kind,
    row_stride: isize,
    edges: Ports,
    others: Ports,
    /// If diagonals change layer: the tiles straight on, and the edges and corners around each of those.
    next_layers: Vec<Ports>,
}

impl Spread {
    pub fn new(lattice: &Lattice, tiling: &Tiling, guard_corners: bool, vectors: bool) -> Self {
        let [layer, row] = tiling.tile_strides().map(|stride| stride as isize);
        let corners = [-row - 1, -row + 1, row - 1, row + 1];
        let (neighborhood, others) = match lattice.steps.len() {
            4 => (Kind::Four, corners),
            6 => (Kind::Six, [-layer, layer, -1, 1]),
            18 => (Kind::Eighteen, corners),
            26 => (Kind::TwentySix, corners),
            _ if guard_corners => (Kind::EightGuarded, corners),
            _ => (Kind::Eight, corners),
        };
        let (backend, edges) = (Backend::new(vectors), [-1, 1, -row, row]);
        let around = [edges, corners]
            .into_iter()
            .flat_map(|ports| [-layer, layer].map(|by| ports.map(|port| port + by)));
        let next_layers =
            [[-layer, layer, -1, 1]].into_iter().chain(around).filter(|_| lattice.steps.len() > 8);
        Self {
            backend,
            neighborhood,
            row_stride: row,
            edges: Ports::new(edges),
            others: Ports::new(others),
            next_layers: next_layers.map(Ports::new).collect(),
        }
    }

    /// The most tiles that a visit to one can wake, itself included.
    #[inline]
    pub(super) fn most_woken(&self) -> usize {
        9 + 4 * self.next_layers.len()
    }

    #[inline]
    pub(super) fn visit(&self, ground: &[Ground], front: &mut Front, batch: Batch<'_>) {
        match self.neighborhood {
            Kind::Four => self.dispatch::<Straight<false>>(ground, front, batch),
            Kind::Six => self.dispatch::<Straight<true>>(ground, front, batch),
            Kind::Eight => self.dispatch::<Diagonal<false>>(ground, front, batch),
            Kind::EightGuarded => self.dispatch::<Diagonal<true>>(ground, front, batch),
            Kind::Eighteen => self.dispatch::<Solid<Straight<false>>>(ground, front, batch),
            Kind::TwentySix => self.dispatch::<Solid<Diagonal<false>>>(ground, front, batch),
        }
    }

    fn dispatch<N: Neighborhood>(&self, ground: &[Ground], front: &mut Front, batch: Batch<'_>) {
        match self.backend {
            // Along a corridor tiles come one by one, and vectors would only add to the wait.
            _ if batch.tiles.len() == 1 => {
                self.visit_with::<N, 1, 1>(Portable, ground, front, batch)
            }
            Backend::Portable => self.visit_with::<N, BATCH, LANES>(Portable, ground, front, batch),
            #[cfg(target_arch = "x86_64")]
            Backend::Avx2(avx2) => avx2.run(
                #[inline(always)]
                || self.visit_with::<N, BATCH, LANES>(avx2, ground, front, batch),
            ),
        }
    }

    #[inline(always)]
    fn visit_with<N: Neighborhood, const SIZE: usize, const LANES: usize>(
        &self,
        operations: impl Operations,
        ground: &[Ground],
        front: &mut Front,
        batch: Batch<'_>,
    ) {
        let Batch { tiles, coming, watched, seeds, entries, cells } = batch;
        let tiles = &tiles[..tiles.len().min(SIZE)];
        let Front { marks, now, next } = front;
        let marks = &mut marks[..ground.len()];

        let (mut room, mut open) = ([0; SIZE], [0; SIZE]);
        for (lane, &tile) in tiles.iter().enumerate() {
            let (ground, mark) = (ground[tile as usize], &mut marks[tile as usize]);
            entries[lane] = mark.pending & ground.free | seeds.get(lane).unwrap_or(&0);
            room[lane] = ground.free & !mark.reached;
            if N::NEEDS_OPEN {
                open[lane] = ground.open;
            }
        }

        for start in (0..tiles.len()).step_by(LANES) {
            let lanes = |all: &[u64]| all.as_chunks::<LANES>().0[start / LANES];
            cells.as_chunks_mut().0[start / LANES] =
                flood::<N, LANES>(lanes(entries), lanes(&room), lanes(&open));
        }

        // Every flood is marked before any hands over, so that none is handed cells it already has.
        let mut woke_itself = 0u64;
        for (lane, (&tile, &cells)) in tiles.iter().zip(cells.iter()).enumerate() {
            let (ground, mark) = (ground[tile as usize], &mut marks[tile as usize]);
            let walls = N::inside(cells, ground.open) & ground.open & !(mark.reached | cells);
            let waiting = mark.pending & !ground.free;
            woke_itself |= u64::from((walls != 0) & (waiting == 0)) << lane;
            *mark = Mark { reached: mark.reached | cells | walls, pending: waiting | walls };
        }

        // The lists are written afterwards: a store whose address waits for a cache miss holds up
        // the loads behind it.
        let mut woken = [[Woken::default(); SIZE]; 2];
        for (lane, (&tile, &cells)) in tiles.iter().zip(cells.iter()).enumerate() {
            // Spread over this loop, the fetches seldom wait for each other. A thin frontier needs none.
            if tiles.len() > 2 * LANES {
                watched.iter().for_each(|array| array.prefetch(tile as usize));
            }
            if let Some(coming) = coming.get(lane).map(|&tile| tile as usize) {
                for offset in [-self.row_stride, 0, self.row_stride] {
                    prefetch(ground, coming.wrapping_add_signed(offset));
                    prefetch(marks, coming.wrapping_add_signed(offset));
                }
            }
            let spill = N::outside(cells, |rows, cols| {
                ground[(tile as isize + rows * self.row_stride + cols) as usize]
            });
            woken[0][lane] = operations.hand_over(ground, marks, tile, &self.edges, spill.edges);
            if N::HAS_OTHERS {
                woken[1][lane] =
                    operations.hand_over(ground, marks, tile, &self.others, spill.others);
            }
        }
        let mut end = next.end();
        (0..).zip(tiles).for_each(|(lane, &tile)| end.push_if(woke_itself >> lane & 1 == 1, tile));
        drop(end);
        for (ports, woken) in
            [&self.edges, &self.others].into_iter().zip(&woken).take(1 + usize::from(N::HAS_OTHERS))
        {
            ports.list(now, tiles, woken.iter().map(|woken| woken.now));
            ports.list(next, tiles, woken.iter().map(|woken| woken.next));
        }

        for (number, ports) in self.next_layers.iter().enumerate().filter(|_| N::CHANGES_LAYER) {
            let woken = &mut woken[0];
            for (lane, (&tile, &cells)) in tiles.iter().zip(cells.iter()).enumerate() {
                let (straight_on, spill) = N::in_next_layer(cells);
                let cells = [[straight_on, straight_on, 0, 0], spill.edges, spill.others]
                    [number.div_ceil(2)];
                woken[lane] = operations.hand_over(ground, marks, tile, ports, cells);
            }
            ports.list(now, tiles, woken.iter().map(|woken| woken.now));
            ports.list(next, tiles, woken.iter().map(|woken| woken.next));
        }
    }
}

/// Grows each lane's cells through its room until none can grow. The compiler makes vectors of it.
#[inline(always)]
fn flood<N: Neighborhood, const LANES: usize>(
    mut cells: [u64; LANES],
    room: [u64; LANES],
    open: [u64; LANES],
) -> [u64; LANES] {
    loop {
        let mut growth = 0;
        for lane in 0..LANES {
            let once = N::grow(cells[lane], room[lane], open[lane]);
            cells[lane] = N::grow(once, room[lane], open[lane]);
            growth |= cells[lane] ^ once;
        }
        if growth == 0 {
            return cells;
        }
    }
}

#[inline(always)]
fn stamp(
    operations: impl Operations,
    tiles: &mut [Bytes],
    visit: Visit<'_>,
    mut byte: impl FnMut(u32, u64) -> u8,
) {
    for (&tile, &cells) in visit.words.iter().zip(visit.cells) {
        operations.stamp(&mut tiles[tile as usize].0, cells, byte(tile, cells));
    }
}
