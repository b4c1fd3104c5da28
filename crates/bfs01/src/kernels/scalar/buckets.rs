//! A monotone bucket queue whose memory does not grow with the largest cost.
//!
//! Near totals have a bucket each, in a ring. Far ones wait in a radix heap, which files a total
//! under the highest bit in which it differs from the last total taken out; each time an entry is
//! filed again it moves to a lower bit.

/// A total less than this far above the current level goes into the ring.
const RING: u64 = u64::BITS as u64;

#[derive(Debug)]
pub(super) struct Buckets<E> {
    /// Empty until the first push: a 0/1 search never pays for it.
    ring: Vec<Vec<E>>,
    occupied: u64,
    far: RadixHeap<E>,
}

impl<E: Copy> Buckets<E> {
    pub fn new() -> Self {
        Self { ring: Vec::new(), occupied: 0, far: RadixHeap::new() }
    }

    /// The caller has checked that `level + cost` does not overflow, and `cost` is not 0.
    #[inline]
    pub fn push(&mut self, level: u64, cost: u32, entry: E) {
        let total = level + u64::from(cost);
        if u64::from(cost) >= RING {
            return self.far.push(total, entry);
        }
        if self.ring.is_empty() {
            self.ring.resize(RING as usize, Vec::new());
        }
        self.ring[(total % RING) as usize].push(entry);
        self.occupied |= 1 << (total % RING);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.occupied | self.far.occupied == 0
    }

    /// The cheapest total that waits, given that all are above `level`.
    pub fn cheapest(&self, level: u64) -> Option<u64> {
        let ahead = self.occupied.rotate_right((level % RING) as u32).trailing_zeros();
        let near = (self.occupied != 0).then(|| level + u64::from(ahead));
        near.into_iter().chain(self.far.cheapest()).min()
    }

    /// Moves the entries of `level`, which is at most the cheapest total, into `due`.
    pub fn take(&mut self, level: u64, due: &mut Vec<E>) {
        let slot = level % RING;
        if self.occupied & (1 << slot) != 0 {
            self.occupied &= !(1 << slot);
            due.append(&mut self.ring[slot as usize]);
        }
        if self.far.cheapest() == Some(level) {
            self.far.take_cheapest(due);
        }
    }

    /// Every entry with its total, in no order.
    pub fn iter(&self, level: u64) -> impl Iterator<Item = (E, u64)> + '_ {
        let near = (0u64..).zip(&self.ring).flat_map(move |(slot, bucket)| {
            bucket.iter().map(move |&entry| (entry, level + slot.wrapping_sub(level) % RING))
        });
        near.chain(self.far.bins.iter().flat_map(|bin| bin.entries.iter().copied()))
    }
}

#[derive(Debug)]
struct RadixHeap<E> {
    bins: Vec<Bin<E>>,
    occupied: u64,
    /// Below every total in the heap.
    last_taken: u64,
}

#[derive(Clone, Debug)]
struct Bin<E> {
    entries: Vec<(E, u64)>,
    cheapest: u64,
}

impl<E: Copy> RadixHeap<E> {
    fn new() -> Self {
        Self { bins: Vec::new(), occupied: 0, last_taken: 0 }
    }

    fn push(&mut self, total: u64, entry: E) {
        if self.bins.is_empty() {
            self.bins.resize(u64::BITS as usize, Bin { entries: Vec::new(), cheapest: u64::MAX });
        }
        let bit = (total ^ self.last_taken).ilog2();
        let bin = &mut self.bins[bit as usize];
        bin.entries.push((entry, total));
        bin.cheapest = bin.cheapest.min(total);
        self.occupied |= 1 << bit;
    }

    fn cheapest(&self) -> Option<u64> {
        self.bins.get(self.occupied.trailing_zeros() as usize).map(|bin| bin.cheapest)
    }

    fn take_cheapest(&mut self, due: &mut Vec<E>) {
        let bit = self.occupied.trailing_zeros() as usize;
        self.occupied &= !(1 << bit);
        self.last_taken = std::mem::replace(&mut self.bins[bit].cheapest, u64::MAX);
        let mut entries = std::mem::take(&mut self.bins[bit].entries);
        for (entry, total) in entries.drain(..) {
            if total == self.last_taken {
                due.push(entry);
            } else {
                self.push(total, entry);
            }
        }
        self.bins[bit].entries = entries;
    }
}
