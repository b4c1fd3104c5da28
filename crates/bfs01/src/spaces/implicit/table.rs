//! Each state stored once, under a dense id.
//!
//! A search of hashed states spends its time waiting for this table, so it is our own: a lookup
//! touches one cache line, which can be fetched ahead. A slot holds a state's id under the top half
//! of its hash. Slots stand in order of hash, so growing is one pass from front to back that looks
//! at no state.

use std::hash::{BuildHasher, Hash};

use crate::kernels::scalar::MAX_STATES;
use crate::memory::{Block, Grow, prefetch};
use crate::{Error, Result};

const EMPTY: u64 = 0;
const FEWEST_SLOTS: usize = 64;
/// Below this many slots memory is no concern, and an emptier table is a faster one.
const SMALL: usize = 1 << 20;

/// An insertion-ordered set: queues and parents hold a state's position in it.
#[derive(Clone, Debug)]
pub(super) struct Table<S> {
    states: Vec<S>,
    /// `hash << 32 | id + 1`, probed linearly. A power of two in length, and at most half full.
    slots: Block<u64>,
    hasher: foldhash::quality::RandomState,
}

/// A state with its hash.
pub(super) struct Key<S> {
    state: S,
    hash: u32,
}

#[inline(always)]
fn home(slots: &[u64], hash: u32) -> usize {
    ((u128::from(hash) * slots.len() as u128) >> 32) as usize
}

/// The first slot from the home of `hash` that is empty or that `accepts`.
#[inline(always)]
fn probe(slots: &[u64], hash: u32, accepts: impl Fn(u64) -> bool) -> usize {
    let mut index = home(slots, hash);
    while slots[index] != EMPTY && !accepts(slots[index]) {
        index = (index + 1) & (slots.len() - 1);
    }
    index
}

fn id_in(slot: u64) -> Option<u32> {
    (slot as u32).checked_sub(1)
}

impl<S> Table<S> {
    pub fn new() -> Self {
        Self {
            states: Vec::new(),
            slots: Block::Small(vec![EMPTY; FEWEST_SLOTS]),
            hasher: Default::default(),
        }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn state(&self, id: u32) -> &S {
        &self.states[id as usize]
    }

    /// The fewest slots that the table keeps for each state, and the factor by which it grows.
    fn spread(&self) -> usize {
        if self.slots.len() < SMALL { 4 } else { 2 }
    }

    #[cold]
    fn grow(&mut self) -> Result<()> {
        let mut grown = Block::zeroed(self.spread() * self.slots.len())?;
        let slots = &mut grown[..];
        for chunk in self.slots.as_chunks::<FEWEST_SLOTS>().0 {
            // Empty slots fall at random, so they are passed over without a branch.
            let mut full =
                chunk.iter().rev().fold(0u64, |full, &slot| full << 1 | u64::from(slot != EMPTY));
            while full != 0 {
                let slot = chunk[full.trailing_zeros() as usize];
                slots[probe(slots, (slot >> 32) as u32, |_| false)] = slot;
                full &= full - 1;
            }
        }
        self.slots = grown;
        let more = self.slots.len() / 2 - self.states.len();
        Ok(self.states.make_room(more)?)
    }
}

impl<S: Hash + Eq> Table<S> {
    /// Hashes `state`, and starts fetching its slot.
    #[inline(always)]
    pub fn key(&self, state: S) -> Key<S> {
        let hash = self.hash(&state);
        prefetch(&self.slots, home(&self.slots, hash));
        Key { state, hash }
    }

    pub fn find(&self, state: &S) -> Option<u32> {
        id_in(self.slots[self.slot_of(state, self.hash(state))])
    }

    /// The id of a state, which is stored if it is new.
    #[inline(always)]
    pub fn intern(&mut self, Key { state, hash }: Key<S>) -> Result<u32> {
        let index = self.slot_of(&state, hash);
        if let Some(id) = id_in(self.slots[index]) {
            return Ok(id);
        }
        if self.states.len() == MAX_STATES {
            return Err(Error::TooLarge { what: "states", limit: MAX_STATES as u64 });
        }
        let id = self.states.len() as u32;
        self.states.push(state);
        self.slots[index] = u64::from(hash) << 32 | u64::from(id + 1);
        if self.spread() * self.states.len() >= self.slots.len() {
            self.grow()?;
        }
        Ok(id)
    }

    #[inline(always)]
    fn hash(&self, state: &S) -> u32 {
        (self.hasher.hash_one(state) >> 32) as u32
    }

    #[inline(always)]
    fn slot_of(&self, state: &S, hash: u32) -> usize {
        probe(&self.slots, hash, |slot| {
            (slot >> 32) as u32 == hash && self.state(slot as u32 - 1) == state
        })
    }
}
