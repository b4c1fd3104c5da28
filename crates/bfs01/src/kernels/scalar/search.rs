//! The loop of the scalar search.
//!
//! Invariant: every state cheaper than the current level is settled, and every move out of those has
//! been tried. So the first pop of a state is at its true distance. Its cost is final once it is at
//! the front of the deque, never when it is pushed at the back: a free move may still undercut it.

use std::mem::take;
use std::ops::ControlFlow;

use super::Expand;
use super::entry::{Bare, Entry, Linked};
use super::frontier::Frontier;
use super::marks::Marks;
use crate::ends::Roots;
use crate::kernels::flood::Visited;
use crate::memory::{Grow, NoRoom};
use crate::options::Options;
use crate::{Error, Result};

/// The number of states settled between two looks at the cancel callback.
const POLL_INTERVAL: usize = 1 << 12;
/// How many states are expanded together, in a space that grows.
const RUN: usize = 32;

/// The memory of a search that is worth keeping for the next one.
#[derive(Debug, Default)]
pub(crate) struct Scratch {
    marks: Marks,
    /// The parent of each settled state and the cost of the move from it. Written before it is
    /// read, so never cleared.
    pub(super) links: Vec<[u32; 2]>,
    pub(super) bare: Frontier<Bare>,
    pub(super) linked: Frontier<Linked>,
    pub visited: Visited,
    /// For [`Labels`](crate::kernels::labels::Labels).
    pub slots: Vec<u32>,
}

/// Where a search starts and what bounds it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan<'a> {
    pub roots: Roots<'a>,
    pub options: &'a Options,
    pub max_states: usize,
}

/// What became of a source, a pop or a move.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Note {
    Root { state: u32, level: u64 },
    Stale { state: u32 },
    Relaxed { to: u32, cost: u32 },
    Passed { to: u32, cost: u32 },
    OverLimit { to: u32, cost: u32 },
}

/// Whoever the search reports to. A closure is a visitor that only hears of settled states.
pub(crate) trait Visitor<X, E> {
    /// Whether the search must keep to the textbook's order, one state at a time.
    const STEP_BY_STEP: bool = false;

    /// Called once for each reached state, in order of cost.
    fn settled(&mut self, space: &X, entry: E, level: u64) -> Result<ControlFlow<()>>;

    #[inline(always)]
    fn note(&mut self, _: Note) {}

    /// Called when all the moves out of a state have been tried.
    #[inline(always)]
    fn expanded(&mut self, _: &X, _: &Frontier<E>) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}

impl<X, E, F: FnMut(&X, E, u64) -> Result<ControlFlow<()>>> Visitor<X, E> for F {
    #[inline(always)]
    fn settled(&mut self, space: &X, entry: E, level: u64) -> Result<ControlFlow<()>> {
        self(space, entry, level)
    }
}

/// Settles states in order of cost, and with `BY_STEPS` those of one cost in order of steps.
/// Returns the state at which `visitor` stopped, with its cost.
pub(crate) fn search<X: Expand, E: Entry, const BY_STEPS: bool>(
    space: &mut X,
    scratch: &mut Scratch,
    mut plan: Plan<'_>,
    visitor: &mut impl Visitor<X, E>,
) -> Result<Option<(u32, u64)>> {
    let mut search = Search::<E, BY_STEPS>::new(scratch, space.known_states())?;
    let outcome = search.run(space, &mut plan, visitor);
    // Entries are lost when memory is refused, and their marks could then not be undone.
    if !matches!(outcome, Err(Error::OutOfMemory { .. })) {
        search.leave_in(scratch);
    }
    outcome
}

struct Search<E, const BY_STEPS: bool> {
    marks: Marks,
    frontier: Frontier<E>,
    /// Where the moves led whose totals did not fit.
    overflowed: Vec<u32>,
    settled: usize,
    /// The value of `settled` at which the limits are next looked at.
    checkpoint: usize,
}

impl<E: Entry, const BY_STEPS: bool> Search<E, BY_STEPS> {
    #[inline]
    fn new(scratch: &mut Scratch, states: usize) -> Result<Self> {
        scratch.marks.reset(states)?;
        let (marks, frontier) = (take(&mut scratch.marks), take(E::kept(scratch)));
        Ok(Self { marks, frontier, overflowed: Vec::new(), settled: 0, checkpoint: 0 })
    }

    #[inline]
    fn leave_in(mut self, scratch: &mut Scratch) {
        self.marks.finish(self.frontier.iter().map(|(entry, _)| entry.state()));
        scratch.marks = self.marks;
        // A long search can afford new queues, and its own are too large to keep.
        if self.settled < POLL_INTERVAL {
            self.frontier.clear();
            *E::kept(scratch) = self.frontier;
        }
    }

    #[inline(always)]
    fn run<X: Expand, V: Visitor<X, E>>(
        &mut self,
        space: &mut X,
        plan: &mut Plan<'_>,
        visitor: &mut V,
    ) -> Result<Option<(u32, u64)>> {
        let in_runs = X::GROWS && !V::STEP_BY_STEP;
        let mut run = [E::root(0); RUN];
        while let Some(level) = self.open_level(plan, |note| visitor.note(note))? {
            let bounds = Bounds::new(level, plan.options, in_runs);
            loop {
                // The states of a run tie in cost and in steps, so none can improve on another.
                let (mut count, mut most_steps) = (0, u32::MAX);
                while count < if in_runs { RUN } else { 1 }
                    && let Some(entry) = self.frontier.pop(BY_STEPS, most_steps)
                {
                    let state = entry.state();
                    if !self.marks.settle(state, BY_STEPS) {
                        visitor.note(Note::Stale { state });
                        continue;
                    }
                    self.count_settled(plan)?;
                    if visitor.settled(space, entry, level)?.is_break() {
                        return Ok(Some((state, level)));
                    }
                    (run[count], count, most_steps) = (entry, count + 1, entry.steps());
                }
                if count == 0 {
                    break;
                } else if in_runs {
                    space.expand_run(
                        run[..count].iter().map(|entry| entry.state()),
                        #[inline(always)]
                        |place, to, cost| _ = self.relax(run[place], to, cost, false, bounds),
                    )?;
                } else {
                    let from = run[0];
                    space.expand(
                        from.state(),
                        #[inline(always)]
                        |to, cost| {
                            let stays = BY_STEPS && space.stays(from.state(), to);
                            visitor.note(self.relax(from, to, cost, stays, bounds))
                        },
                    )?;
                }
                if X::GROWS || V::STEP_BY_STEP {
                    self.check_room()?;
                }
                if visitor.expanded(space, &self.frontier).is_break() {
                    return Ok(None);
                }
            }
        }
        Ok(None)
    }

    /// Moves on to the next level that holds anything, unless it is past the cost limit.
    #[inline(always)]
    fn open_level(
        &mut self,
        Plan { roots, options, .. }: &mut Plan<'_>,
        mut note: impl FnMut(Note),
    ) -> Result<Option<u64>> {
        self.check_room()?;
        let level = self.frontier.next_level().into_iter().chain(roots.next_level()).min();
        let Some(level) = level.filter(|&level| level <= options.limit()) else {
            // A move that overflowed does no harm if its state was reached some cheaper way.
            let harmless = self.overflowed.iter().all(|&state| self.marks.is_final(state));
            return if harmless { Ok(None) } else { Err(Error::Overflow) };
        };
        let due = (roots.next_level() == Some(level)).then(|| {
            let mut copy = *roots;
            copy.take_all(level).for_each(|state| note(Note::Root { state, level }));
            roots.take_all(level).map(E::root)
        });
        self.frontier.open(level, BY_STEPS, due, |seed| {
            let is_live = self.marks.promote(seed.state(), BY_STEPS);
            if !is_live {
                note(Note::Stale { state: seed.state() });
            }
            is_live
        })?;
        self.check_room().map(|()| Some(level))
    }

    #[inline(always)]
    fn relax(&mut self, from: E, to: u32, cost: u32, stays: bool, bounds: Bounds<'_>) -> Note {
        let entry = from.then(to, cost, stays);
        if cost > bounds.dearest_in_deque {
            self.relax_dear(entry, cost, bounds.level, bounds.options)
        } else if self.marks.lower(to, cost, BY_STEPS) {
            let pushed = self.frontier.push(entry, cost, BY_STEPS && !stays, bounds.fair);
            self.note_room(pushed);
            Note::Relaxed { to, cost }
        } else {
            Note::Passed { to, cost }
        }
    }

    /// A move that the deque cannot take. Out of line, so that the 0/1 loop stays small enough to unroll.
    #[inline(never)]
    fn relax_dear(&mut self, entry: E, cost: u32, level: u64, options: &Options) -> Note {
        let to = entry.state();
        if u64::from(cost) > options.limit() - level {
            let pushed = self.overflowed.try_extend(options.max_cost.is_none().then_some(to));
            self.note_room(pushed);
            Note::OverLimit { to, cost }
        } else if self.marks.lower_dear(to, level, cost, BY_STEPS) {
            let pushed = self.frontier.push_dear(entry, cost);
            self.note_room(pushed);
            Note::Relaxed { to, cost }
        } else {
            Note::Passed { to, cost }
        }
    }

    /// A move cannot fail, so a refusal ends the search before the next state is settled.
    #[inline(always)]
    fn note_room(&mut self, pushed: Result<(), NoRoom>) {
        if let Err(refusal) = pushed {
            (self.marks.refused, self.checkpoint) = (Some(refusal), self.settled);
        }
    }

    #[inline(always)]
    fn check_room(&self) -> Result<()> {
        self.marks.refused.map_or(Ok(()), |refusal| Err(refusal.into()))
    }

    #[inline(always)]
    fn count_settled(&mut self, plan: &Plan<'_>) -> Result<()> {
        if self.settled == self.checkpoint {
            self.checkpoint = self.next_checkpoint(plan)?;
        }
        self.settled += 1;
        Ok(())
    }

    #[cold]
    fn next_checkpoint(&self, &Plan { options, max_states, .. }: &Plan<'_>) -> Result<usize> {
        self.check_room()?;
        if self.settled == max_states {
            return Err(Error::StateLimit { limit: max_states });
        }
        options.check_cancelled()?;
        Ok(max_states.min(self.settled.saturating_add(POLL_INTERVAL)))
    }
}

/// What relaxing a move needs to know of the level.
#[derive(Clone, Copy)]
struct Bounds<'a> {
    level: u64,
    dearest_in_deque: u32,
    options: &'a Options,
    fair: bool,
}

impl<'a> Bounds<'a> {
    #[inline(always)]
    fn new(level: u64, options: &'a Options, fair: bool) -> Self {
        Self { level, dearest_in_deque: u32::from(level < options.limit()), options, fair }
    }
}

/// The same search, a state at a time. A state's moves are tried only when the next is asked for.
pub(crate) struct Lazy {
    search: Search<Bare, false>,
    /// The last state that was settled, and its cost.
    last: Option<(u32, u64)>,
}

impl Lazy {
    pub fn new(scratch: &mut Scratch, states: usize) -> Result<Self> {
        Ok(Self { search: Search::new(scratch, states)?, last: None })
    }

    /// The next state and its cost. Every call takes the same `plan`, and none follows an error or the end.
    pub fn next(
        &mut self,
        space: &mut impl Expand,
        mut plan: Plan<'_>,
    ) -> Result<Option<(u32, u64)>> {
        let (search, mut level) = (&mut self.search, self.last.map(|(_, level)| level));
        if let Some((from, level)) = self.last {
            let bounds = Bounds::new(level, plan.options, true);
            space.expand(from, |to, cost| _ = search.relax(Bare(from), to, cost, false, bounds))?;
            search.check_room()?;
            plan.roots.skip_through(level);
        }
        let state = loop {
            match search.frontier.pop(false, u32::MAX) {
                Some(Bare(state)) => break state,
                None => level = search.open_level(&mut plan, drop)?,
            }
            if level.is_none() {
                return Ok(None);
            }
        };
        search.marks.settle(state, false);
        search.count_settled(&plan)?;
        self.last = level.map(|level| (state, level));
        Ok(self.last)
    }

    /// Gives the memory back, after a search that did not fail.
    pub fn leave_in(self, scratch: &mut Scratch) {
        self.search.leave_in(scratch);
    }
}
