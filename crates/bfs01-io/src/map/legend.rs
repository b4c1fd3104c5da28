//! Turns the values of a map into costs, and keeps track of the cells that are looked for.

use bfs01::{Grid, GridPayFor, Mask};
use foldhash::HashMap;

use super::content::{Content, Markers, arrow, is_marker, no_arrow, no_cost};
use super::memory::push;
use super::overlay::Role;
use super::rule::{CostRule, Key};
use super::value::Value;
use super::{Map, MapReader};
use crate::Setting::Named;
use crate::message::{Warnings, message};
use crate::{Error, Result};

/// What a value means for the search.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// A cost, or what stands for a region or an arrow. `None` is blocked.
    pub cost: Option<u32>,
    /// Indexes `Legend::memberships`. Unless it is 0, such cells go to [`Legend::record`].
    pub membership: u32,
}

/// Starts, goals and cells that scaling made free come before the sets that are looked for.
const OWN_SETS: usize = 3;

/// A reader's settings, applied to the content of one file.
pub(super) struct Legend<'a> {
    pub reader: &'a MapReader,
    content: Content,
    threshold: u8,
    /// Narrowest first, so that the first to pick a value counts.
    rules: Vec<CostRule>,
    /// The rules and conventions that gave some cell its cost.
    applied: Vec<CostRule>,
    regions: HashMap<Value, u32>,
    has_numbered_arrows: bool,
    sought: Vec<Key>,
    /// Sets of cells, a bit each in row-major order, up to the last member.
    sets: Vec<Vec<u64>>,
    /// Each choice of sets to which some value belongs.
    memberships: Vec<Vec<usize>>,
}

impl<'a> Legend<'a> {
    /// Fails on any setting that could not take effect on such content.
    pub fn new(reader: &'a MapReader, content: Content) -> Result<Self> {
        let sought: Vec<Key> =
            reader.sought.iter().map(|key| key.parse()).collect::<Result<_>>()?;
        reader.check_fits(content, &sought)?;
        let mut rules = reader.rules.clone();
        // Of two that are as narrow, the later comes first.
        rules.reverse();
        rules.sort_by(|a, b| a.key.breadth().total_cmp(&b.key.breadth()));
        Ok(Self {
            reader,
            content,
            threshold: reader.threshold.unwrap_or(MapReader::DEFAULT_THRESHOLD),
            rules,
            applied: Vec::new(),
            regions: HashMap::default(),
            has_numbered_arrows: false,
            sets: vec![Vec::new(); OWN_SETS + sought.len()],
            memberships: vec![Vec::new()],
            sought,
        })
    }

    /// The meaning of a value. It never changes, so callers keep it.
    pub fn entry(&mut self, value: Value) -> Result<Entry> {
        let mut freed = 0;
        let cost = if self.reader.role != Role::Costs {
            Some(self.reader.role.label(value, self.content)?)
        } else if self.pays_for_borders() {
            self.regions.try_reserve(2)?;
            self.region(value)
        } else if self.reader.pay_for == GridPayFor::Arrows {
            self.arrow(value)?
        } else {
            self.cost(value, &mut freed)?
        };
        // A letter that a rule blocks is scenery.
        let (marks, is_start) =
            (cost.is_some() && self.is_marker(value), value == Value::Char('S'));
        let own: [bool; OWN_SETS] = [marks && is_start, marks && !is_start, freed > 0];
        let sought = self.sought.iter().map(|key| key.picks(value, self.threshold));
        let sets = own.into_iter().chain(sought).enumerate();
        let sets: Vec<_> = sets.filter_map(|(set, is_in)| is_in.then_some(set)).collect();
        let known = self.memberships.iter().position(|known| *known == sets);
        let membership = known.unwrap_or(self.memberships.len()) as u32;
        self.memberships.extend(known.is_none().then_some(sets));
        Ok(Entry { cost, membership })
    }

    /// Adds the cell with this row-major index to the sets of its entry.
    #[inline]
    pub fn record(&mut self, entry: Entry, index: usize) -> Result<()> {
        for &set in &self.memberships[entry.membership as usize] {
            let words = &mut self.sets[set];
            while words.len() <= index / 64 {
                push(words, 0)?;
            }
            words[index / 64] |= 1 << (index % 64);
        }
        Ok(())
    }

    /// Joins the grid that was built from this legend's entries with what was found on the way.
    pub fn finish(mut self, grid: Grid, format: &'static str) -> Result<Map> {
        let (mut notes, mut warnings) = (self.notes(), Warnings::default());
        let idle = |rule: &&CostRule| rule.key != Key::Other && !self.applied.contains(rule);
        let idle = self.reader.rules.iter().filter(idle);
        warnings.extend(idle.map(|rule| format!("no cell takes its cost from {rule}")));
        if let Content::Pixels { .. } = self.content {
            warnings.extend(self.reader.role.about_pixels());
        }
        let freed = self.sets[2].iter().map(|word| u64::from(word.count_ones())).sum();
        match self.reader.scale.map(|scale| scale.note(freed)) {
            Some(note) if freed > 0 => warnings.push(note),
            note => notes.extend(note),
        }
        let mask = |mut words: Vec<u64>, len: usize| -> Result<Mask> {
            words.try_reserve_exact(len.div_ceil(64) - words.len())?;
            words.resize(len.div_ceil(64), 0);
            Ok(Mask::from_words(len, words)?)
        };
        let sought = self.reader.sought.iter().zip(self.sets.split_off(OWN_SETS));
        let located =
            sought.map(|(key, words)| Ok((key.clone(), mask(words, grid.len())?, <_>::default())));
        let mut markers = [Vec::new(), Vec::new()];
        for (cells, words) in markers.iter_mut().zip(self.sets) {
            let len = grid.len().min(64 * words.len());
            mask(words, len)?.iter().try_for_each(|index| push(cells, grid.cell(index)))?;
        }
        let [starts, goals] = markers;
        Ok(Map {
            starts,
            goals,
            located: located.collect::<Result<_>>()?,
            georeference: None,
            files: Vec::new(),
            notes,
            warnings,
            format,
            grid,
        })
    }

    fn pays_for_borders(&self) -> bool {
        self.reader.pay_for == GridPayFor::Borders
    }

    fn is_marker(&self, value: Value) -> bool {
        match (self.content, value) {
            (Content::Typed(Markers::Letters), _) if self.pays_for_borders() => false,
            (Content::Typed(_), Value::Char(c)) => is_marker(c),
            _ => false,
        }
    }

    /// `None` is blocked. The scale applies to what the file gives, and not to a rule's cost.
    fn cost(&mut self, value: Value, freed: &mut u64) -> Result<Option<u32>> {
        if let Some(rule) = self.rule_for(value) {
            return Ok(self.apply(rule));
        }
        let value = match self.convention(value).map(|rule| self.apply(rule)) {
            Some(None) => return Ok(None),
            Some(Some(cost)) => Value::Whole(cost.into()),
            None if self.is_marker(value) => Value::Whole(0),
            None => value,
        };
        match (self.reader.scale, value) {
            (None, Value::Whole(cost)) => cost.try_into().map(Some).map_err(|_| no_cost(value)),
            (scale, _) => match scale.zip(value.number()) {
                Some((scale, number @ 0.0..)) => scale.cost(number, freed).map(Some),
                _ => Err(no_cost(value)),
            },
        }
    }

    /// Numbers the regions as they turn up. A rule renames its values, and so can merge regions.
    fn region(&mut self, value: Value) -> Option<u32> {
        let two_tone = self.reader.threshold.is_some() || self.reader.invert;
        let by_convention =
            two_tone || self.content == Content::Pixels { lossy: true } || value == Value::NoData;
        let rule =
            self.rule_for(value).or_else(|| self.convention(value).filter(|_| by_convention));
        let name = match (rule, self.content) {
            (Some(rule), _) => Value::Whole(self.apply(rule)?.into()),
            (None, Content::Typed(Markers::On(floor)))
                if self.is_marker(value) || value == Value::Char(' ') =>
            {
                match self.region(floor) {
                    Some(region) => return Some(region),
                    None => value,
                }
            }
            (None, _) => value,
        };
        let next = self.regions.len() as u32;
        Some(*self.regions.entry(name).or_insert(next))
    }

    /// The value of a cell's arrow, or 0 if it has none. The key `other` picks no arrow.
    fn arrow(&mut self, value: Value) -> Result<Option<u32>> {
        let rule = match (self.rule_for(value), arrow(value), value) {
            (Some(rule), arrow, _) if rule.key != Key::Other || arrow.is_none() => rule,
            (_, Some(arrow), _) => {
                self.has_numbered_arrows |= value.number().is_some();
                return Ok(Some(arrow.value().into()));
            }
            (.., Value::Char('#')) => CostRule { key: Key::Char('#'), cost: None },
            (.., Value::NoData) => CostRule { key: Key::NoData, cost: None },
            (.., Value::Char('.' | ' ') | Value::Whole(0)) => return Ok(Some(0)),
            _ => return self.is_marker(value).then_some(Some(0)).ok_or_else(|| no_arrow(value)),
        };
        Ok(self.apply(rule))
    }

    fn rule_for(&self, value: Value) -> Option<CostRule> {
        let named = self.rules.iter().find(|rule| rule.key.picks(value, self.threshold));
        let is_other = !self.is_marker(value) && !Key::NoData.picks(value, self.threshold);
        named.or_else(|| self.rules.iter().find(|rule| is_other && rule.key == Key::Other)).cloned()
    }

    fn convention(&self, value: Value) -> Option<CostRule> {
        let (key, cost) = if value == Value::NoData {
            (Key::NoData, None)
        } else if let Content::Pixels { .. } = self.content {
            let dark = Key::Dark.picks(value, self.threshold);
            (if dark { Key::Dark } else { Key::Light }, Some((dark != self.reader.invert).into()))
        } else {
            self.content.convention(value).map(|(key, cost)| (key, Some(cost)))?
        };
        Some(CostRule { key, cost })
    }

    fn apply(&mut self, rule: CostRule) -> Option<u32> {
        let cost = rule.cost;
        if !self.applied.contains(&rule) {
            self.applied.push(rule);
        }
        cost
    }

    fn notes(&self) -> Vec<String> {
        let regions =
            self.pays_for_borders().then(|| format!("different values: {}", self.regions.len()));
        let mut applied: Vec<_> = self.applied.iter().collect();
        applied.sort_by_key(|rule| (rule.cost.is_none(), rule.cost));
        let applied: Vec<_> = applied.iter().map(ToString::to_string).collect();
        let costs = (!applied.is_empty()).then(|| format!("costs: {}", applied.join(" ")));
        let arrows = self.has_numbered_arrows.then(|| "1 right, 2 left, 3 down, 4 up".to_owned());
        regions.into_iter().chain(arrows).chain(costs).collect()
    }
}

impl MapReader {
    fn check_fits(&self, content: Content, sought: &[Key]) -> Result<()> {
        let refuse = |cause: String| Err(Error::new(cause));
        let mut keys = self.rules.iter().map(|rule| &rule.key).chain(sought);
        if let Some(key) = keys.find(|&&key| !content.has(key)) {
            let keys = content.keys();
            return refuse(format!(
                "the key '{key}' does not apply to this map, whose keys are {keys}"
            ));
        }
        if sought.contains(&Key::Other) {
            return refuse("'other' only sets costs: name the value to look for".into());
        }
        for (i, rule) in self.rules.iter().enumerate() {
            let is_rival = |rival: &&CostRule| rival.key == rule.key && rival.cost != rule.cost;
            if let Some(rival) = self.rules[..i].iter().find(is_rival) {
                return refuse(format!("the costs {rival} and {rule} contradict each other"));
            }
        }
        let two_tone = self.threshold.is_some() || self.invert;
        let tones = Named("threshold");
        let tones = message!("drop ", tones, " and ", Named("invert"), ", and use ", Named("cost"));
        let arrows = self.pay_for == GridPayFor::Arrows;
        let (cause, remedy) = match content {
            Content::Pixels { .. } | Content::Occupancy { .. } | Content::Terrain if arrows => {
                ("a map of this format holds no arrows", message!("drop ", Named("pay_for")))
            }
            _ if arrows && self.scale.is_some() => {
                ("arrows have no costs to scale", message!("drop ", Named("scale")))
            }
            _ if arrows && self.rules.iter().any(|rule| rule.cost > Some(0)) => (
                "where arrows are paid for, cells have no costs",
                message!(Named("cost"), " can block cells, or make them floor with a cost of 0"),
            ),
            _ if self.scale.is_some() && self.pay_for == GridPayFor::Borders => {
                ("borders cost 1, so there is nothing to scale", message!("drop ", Named("scale")))
            }
            Content::Pixels { .. }
                if self.invert && self.rules.iter().any(|rule| rule.key == Key::Other) =>
            {
                (
                    "the key 'other' leaves no pixel to invert",
                    message!("drop ", Named("invert"), ", or the key 'other' of ", Named("cost")),
                )
            }
            Content::Pixels { .. } => return Ok(()),
            _ if !two_tone => return Ok(()),
            Content::Occupancy { .. } => {
                ("a ROS map takes its thresholds and 'negate' from its YAML", tones)
            }
            _ => ("only a picture has dark and light cells", tones),
        };
        Err(Error::new(cause).with_remedy(remedy))
    }
}
