//! From names to numbers and back.
//!
//! While a file is read, a name is a 32-bit *key*. A plain number below 2^31 is its own key, which
//! spares it all hashing; any other name is stored once, and its key is its place in the store with
//! the top bit set. At the end the keys in use are numbered from 0 in their own order, so that
//! numbers keep the file's sense of nearness, and gaps cost nothing.

use std::borrow::Cow;
use std::hash::BuildHasher;
use std::hint::black_box;
use std::io;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use rayon::prelude::*;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::text::Field;
use crate::{Error, Result, memory};

const TEXT: u32 = 1 << 31;
/// How many keys a thread takes at a time.
const CHUNK: usize = 1 << 16;
/// How many names are looked up together.
const BATCH: usize = 256;

/// The names that are not plain numbers, in order of first appearance.
#[derive(Debug, Default)]
pub(super) struct Texts {
    joined: String,
    ends: Vec<usize>,
    /// A hash and a place. With the hash at hand, neither a miss nor growth reads the text.
    table: HashTable<(u32, u32)>,
    hasher: RandomState,
}

impl Texts {
    pub(super) fn key(&mut self, name: &str) -> Result<u32> {
        plain_number(name).map_or_else(|| Ok(TEXT | self.insert(&canonical_name(name))?), Ok)
    }

    /// The key of the name in `field`, which stands for a `what`.
    pub(super) fn key_of(&mut self, field: &Field<'_>, what: &str) -> Result<u32> {
        if field.text.is_empty() {
            return Err(field.locate(Error::new(format!("the name of a {what} is missing"))));
        }
        self.key(&field.text)
    }

    /// Takes in the names of `other`, and rewrites `columns` of its keys as ours.
    pub(super) fn absorb<const N: usize>(
        &mut self,
        other: &Self,
        columns: [&mut [u32]; N],
    ) -> Result<()> {
        if other.len() == 0 {
            return Ok(());
        }
        let names = memory::collect((0..other.len()).map(|place| other.get(place)))?;
        let mut ours = Vec::new();
        for names in names.chunks(BATCH) {
            self.prefetch(names);
            names.iter().try_for_each(|name| memory::push(&mut ours, self.insert(name)?))?;
        }
        for key in columns.into_iter().flatten().filter(|key| **key >= TEXT) {
            *key = TEXT | ours[(*key - TEXT) as usize];
        }
        Ok(())
    }

    /// Finding a name misses the cache three times in a row: in the table, the ends and the text.
    /// Taking each step for all `names` before the next lets their misses overlap.
    fn prefetch(&self, names: &[&str]) {
        let hashes: Vec<_> = names.iter().map(|name| self.hash(name)).collect();
        let likely = |hash| self.table.find(widen(hash), |&(known, _)| known == hash);
        let places: Vec<_> =
            hashes.into_iter().filter_map(likely).map(|&(_, place)| place).collect();
        let spans: Vec<_> = places.into_iter().map(|place| self.span(place as usize)).collect();
        let bytes = self.joined.as_bytes();
        black_box(spans.into_iter().fold(0, |all, span| all | bytes[span.start]));
    }

    fn span(&self, place: usize) -> Range<usize> {
        place.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[place]
    }

    fn len(&self) -> usize {
        self.ends.len()
    }

    fn get(&self, place: usize) -> &str {
        &self.joined[self.span(place)]
    }

    fn hash(&self, name: &str) -> u32 {
        self.hasher.hash_one(name) as u32
    }

    fn find(&self, name: &str, hash: u32) -> Option<u32> {
        let is_it =
            |&(known, place): &(u32, u32)| known == hash && self.get(place as usize) == name;
        self.table.find(widen(hash), is_it).map(|&(_, place)| place)
    }

    fn insert(&mut self, name: &str) -> Result<u32> {
        let (hash, place) = (self.hash(name), self.len() as u32);
        if let Some(known) = self.find(name, hash) {
            return Ok(known);
        } else if place == TEXT {
            return Err(Error::limit(format!("there are more than {TEXT} names")));
        }
        let rehash = |&(hash, _): &(u32, u32)| widen(hash);
        self.table
            .try_reserve(1, rehash)
            .map_err(|_| io::Error::from(io::ErrorKind::OutOfMemory))?;
        memory::push_str(&mut self.joined, name)?;
        memory::push(&mut self.ends, self.joined.len())?;
        self.table.insert_unique(widen(hash), (hash, place), rehash);
        Ok(place)
    }
}

/// The table reads both ends of a 64-bit hash.
fn widen(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// All names, numbered from 0: first the plain numbers in rising order, then the texts.
#[derive(Debug)]
pub(super) struct Names {
    numbers: Vec<u32>,
    texts: Texts,
}

impl Names {
    /// Numbers the keys that occur in `columns`, and rewrites them there.
    pub(super) fn of(texts: Texts, columns: &mut [&mut [u32]]) -> Result<Self> {
        let count: usize = columns.iter().map(|column| column.len()).sum();
        let span = chunks(columns).map(span_of_numbers).max().unwrap_or(0);
        // A bit for every number in the span, where that takes no more room than the keys do.
        let numbers = if span as usize / 16 <= count {
            rank_by_bits(columns, span, texts.len() > 0)
        } else {
            rank_by_sorting(columns)
        }?;
        Ok(Self { numbers, texts })
    }

    /// Names the nodes by `numbers`, outside which `columns` have no key, and rewrites them.
    pub(super) fn counted(numbers: Range<u32>, columns: &mut [&mut [u32]]) -> Result<Self> {
        if numbers.start > 0 {
            rewrite(columns, 0, |number| number - numbers.start);
        }
        Ok(Self { numbers: memory::collect(numbers)?, texts: Texts::default() })
    }

    pub(super) fn len(&self) -> usize {
        self.numbers.len() + self.texts.len()
    }

    pub(super) fn get(&self, index: usize) -> Cow<'_, str> {
        match self.numbers.get(index) {
            Some(number) => number.to_string().into(),
            None => self.texts.get(index - self.numbers.len()).into(),
        }
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Cow<'_, str>> {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(super) fn find(&self, name: &str) -> Option<u32> {
        if let Some(number) = plain_number(name) {
            return self.numbers.binary_search(&number).ok().map(|index| index as u32);
        }
        let name = canonical_name(name);
        let place = self.texts.find(&name, self.texts.hash(&name))?;
        Some(self.numbers.len() as u32 + place)
    }
}

/// The spelling under which a node's name is kept and looked up: an accent is the same whether it
/// was stored with its letter or after it.
pub fn canonical_name(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect() }
}

fn plain_number(name: &str) -> Option<u32> {
    let is_plain = matches!(name.as_bytes(), [b'0'] | [b'1'..=b'9', ..]);
    is_plain.then(|| name.parse().ok().filter(|&number| number < TEXT))?
}

/// One more than the largest plain number.
fn span_of_numbers(keys: &mut [u32]) -> u32 {
    // As signed numbers, the keys of texts are negative.
    (keys.iter().fold(-1, |most, &key| most.max(key as i32)) as u32).wrapping_add(1)
}

fn rank_by_bits(columns: &mut [&mut [u32]], span: u32, has_texts: bool) -> Result<Vec<u32>> {
    let word_and_bit = |number: u32| (number as usize / 64, 1 << (number % 64));
    let words = memory::collect((0..span.div_ceil(64)).map(|_| AtomicU64::new(0)))?;
    chunks(columns).for_each(|keys| {
        for (word, bit) in keys.iter().filter(|&&key| key < TEXT).map(|&key| word_and_bit(key)) {
            if words[word].load(Relaxed) & bit == 0 {
                words[word].fetch_or(bit, Relaxed);
            }
        }
    });
    let mut numbers = Vec::new();
    numbers.try_reserve_exact(
        words.iter().map(|word| word.load(Relaxed).count_ones() as usize).sum(),
    )?;
    let with_rank = |(word, index): (AtomicU64, u32)| {
        let (word, rank) = (word.into_inner(), numbers.len() as u32);
        let mut left = word;
        while left != 0 {
            numbers.push(64 * index + left.trailing_zeros());
            left &= left - 1;
        }
        (word, rank)
    };
    let ranked = memory::collect(words.into_iter().zip(0..).map(with_rank))?;
    if has_texts || numbers.len() < span as usize {
        rewrite(columns, numbers.len(), |number| {
            let (word, bit) = word_and_bit(number);
            let (word, rank) = ranked[word];
            rank + (word & (bit - 1)).count_ones()
        });
    }
    Ok(numbers)
}

fn rank_by_sorting(columns: &mut [&mut [u32]]) -> Result<Vec<u32>> {
    let keys = columns.iter().flat_map(|column| column.iter());
    let mut ranks: foldhash::HashMap<u32, u32> = Default::default();
    for &number in keys.filter(|&&key| key < TEXT) {
        ranks.try_reserve(1)?;
        ranks.insert(number, 0);
    }
    let mut numbers = memory::collect(ranks.keys().copied())?;
    numbers.par_sort_unstable();
    ranks.clear();
    ranks.extend(numbers.iter().copied().zip(0..));
    rewrite(columns, numbers.len(), |number| ranks[&number]);
    Ok(numbers)
}

/// Replaces each plain number by its `rank`, and puts the texts after the `numbers` of them.
fn rewrite(columns: &mut [&mut [u32]], numbers: usize, rank: impl Fn(u32) -> u32 + Sync) {
    chunks(columns).for_each(|keys| {
        for key in keys {
            *key = key.checked_sub(TEXT).map_or_else(|| rank(*key), |place| numbers as u32 + place);
        }
    });
}

fn chunks<'a>(columns: &'a mut [&mut [u32]]) -> impl ParallelIterator<Item = &'a mut [u32]> {
    let chunks = columns.iter_mut().flat_map(|column| column.chunks_mut(CHUNK));
    // A small graph's two columns are not worth waking a thread.
    chunks.collect::<Vec<_>>().into_par_iter().with_min_len(2)
}
