//! Each state stored once, under a dense id.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use crate::engine::MAX_STATES;
use crate::{Error, Result};

/// An insertion-ordered set: queues and parents hold a state's position in it.
#[derive(Clone, Debug)]
pub(super) struct Table<S> {
    states: Vec<S>,
    slots: HashTable<Slot>,
    hasher: foldhash::fast::RandomState,
}

/// Keeping the hash lets the table grow without a look at any state.
#[derive(Clone, Copy, Debug)]
struct Slot {
    id: u32,
    hash: u32,
}

/// The table takes its bucket from the low bits of a hash and its tag from the high ones.
fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl<S> Table<S> {
    pub fn new() -> Self {
        Self { states: Vec::new(), slots: HashTable::new(), hasher: Default::default() }
    }

    pub fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub fn state(&self, id: u32) -> &S {
        &self.states[id as usize]
    }

    /// Forgets the states. Room far beyond their need goes too, or clearing it would make every
    /// short search pay for one long one.
    pub fn clear(&mut self) {
        if self.slots.capacity() > 16 * self.states.len() {
            self.slots = HashTable::new();
        }
        self.slots.clear();
        self.states.clear();
    }
}

impl<S: Hash + Eq> Table<S> {
    pub fn find(&self, state: &S) -> Option<u32> {
        let hash = self.hasher.hash_one(state) as u32;
        let slot =
            self.slots.find(spread(hash), |slot| slot.hash == hash && self.state(slot.id) == state);
        slot.map(|slot| slot.id)
    }

    /// The id of `state`, which is stored if it is new.
    #[inline(always)]
    pub fn intern(&mut self, state: S) -> Result<u32> {
        let hash = self.hasher.hash_one(&state) as u32;
        let is_it = |slot: &Slot| slot.hash == hash && self.states[slot.id as usize] == state;
        match self.slots.entry(spread(hash), is_it, |slot| spread(slot.hash)) {
            Entry::Occupied(slot) => Ok(slot.get().id),
            Entry::Vacant(_) if self.states.len() == MAX_STATES => {
                Err(Error::TooLarge { what: "states", limit: MAX_STATES as u64 })
            }
            Entry::Vacant(slot) => {
                let id = self.states.len() as u32;
                self.states.push(state);
                slot.insert(Slot { id, hash });
                Ok(id)
            }
        }
    }
}
