//! Turns the values of a map into costs, and keeps track of the cells that are looked for.

use bfs01::{Cell, Grid, GridPayFor};
use foldhash::HashMap;

use super::content::{Content, Markers, is_marker};
use super::rule::{CostRule, Key};
use super::value::Value;
use super::{Map, MapReader};
use crate::Setting::Named;
use crate::message::{Warnings, message};
use crate::{Error, Result};

/// What a value means for the search.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    /// A cost, or the number of a region where borders are paid for. `None` is blocked.
    pub cost: Option<u32>,
    /// Whether cells with this value must be passed to [`Legend::record`].
    pub wanted: bool,
}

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
    starts: Vec<usize>,
    goals: Vec<usize>,
    located: Vec<(Key, Vec<usize>)>,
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
            starts: Vec::new(),
            goals: Vec::new(),
            located: sought.into_iter().map(|key| (key, Vec::new())).collect(),
        })
    }

    /// The meaning of a value, unless it has no cost. It never changes, so callers keep it.
    pub fn entry(&mut self, value: Value) -> Option<Entry> {
        let cost = if self.pays_for_borders() { self.region(value) } else { self.cost(value)? };
        let sought = self.located.iter().any(|(key, _)| key.picks(value, self.threshold));
        Some(Entry { cost, wanted: sought || self.is_marker(value) })
    }

    /// Notes that the cell with this row-major index holds a wanted value.
    pub fn record(&mut self, value: Value, index: usize) {
        for (key, cells) in &mut self.located {
            if key.picks(value, self.threshold) {
                cells.push(index);
            }
        }
        if self.is_marker(value) {
            let cells = if value == Value::Char('S') { &mut self.starts } else { &mut self.goals };
            cells.push(index);
        }
    }

    /// Joins the grid that was built from this legend's entries with what was found on the way.
    pub fn finish(self, grid: Grid, format: &'static str) -> Map {
        let cells =
            |indices: &[usize]| -> Vec<Cell> { indices.iter().map(|&i| grid.cell(i)).collect() };
        // A letter that a rule blocks is scenery.
        let markers = |indices: &[usize]| {
            let mut markers = cells(indices);
            markers.retain(|&cell| grid.value(cell).is_some());
            markers
        };
        let keys = self.reader.sought.iter().cloned();
        let mut warnings = Warnings::default();
        warnings.extend(self.idle_rules());
        Map {
            starts: markers(&self.starts),
            goals: markers(&self.goals),
            located: keys.zip(self.located.iter().map(|(_, found)| cells(found))).collect(),
            notes: self.notes(),
            warnings,
            georeference: None,
            format,
            grid,
        }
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

    /// `Some(None)` is blocked.
    fn cost(&mut self, value: Value) -> Option<Option<u32>> {
        if let Some(rule) = self.rule_for(value).or_else(|| self.convention(value)) {
            return Some(self.apply(rule));
        }
        match value {
            Value::Whole(cost) => u32::try_from(cost).ok().map(Some),
            _ if self.is_marker(value) => Some(Some(0)),
            _ => None,
        }
    }

    /// Numbers the regions as they turn up. A rule renames its values, and so can merge regions.
    fn region(&mut self, value: Value) -> Option<u32> {
        let by_convention = match self.content {
            Content::Pixels { lossy } => {
                lossy || self.reader.threshold.is_some() || self.reader.invert
            }
            _ => value == Value::NoData,
        };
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
        let mut notes = Vec::new();
        if self.pays_for_borders() {
            notes.push(format!("different values: {}", self.regions.len()));
        }
        if !self.applied.is_empty() {
            let mut applied: Vec<_> = self.applied.iter().collect();
            applied.sort_by_key(|rule| (rule.cost.is_none(), rule.cost));
            let applied: Vec<_> = applied.iter().map(ToString::to_string).collect();
            notes.push(format!("costs: {}", applied.join(" ")));
        }
        notes
    }

    fn idle_rules(&self) -> Vec<String> {
        let idle = self
            .reader
            .rules
            .iter()
            .filter(|rule| rule.key != Key::Other && !self.applied.contains(rule));
        idle.map(|rule| format!("no cell takes its cost from {rule}")).collect()
    }
}

impl MapReader {
    fn check_fits(&self, content: Content, sought: &[Key]) -> Result<()> {
        let keys = self.rules.iter().map(|rule| &rule.key).chain(sought);
        if let Some(key) = keys.copied().find(|&key| !content.has(key)) {
            let keys = content.keys();
            return Err(Error::new(format!(
                "the key '{key}' does not apply to this map, whose keys are {keys}"
            )));
        }
        if sought.contains(&Key::Other) {
            return Err(Error::new("'other' only sets costs: name the value to look for"));
        }
        for (i, rule) in self.rules.iter().enumerate() {
            if let Some(rival) =
                self.rules[..i].iter().find(|r| r.key == rule.key && r.cost != rule.cost)
            {
                return Err(Error::new(format!(
                    "the costs {rival} and {rule} contradict each other"
                )));
            }
        }
        if (self.threshold.is_some() || self.invert) && !matches!(content, Content::Pixels { .. }) {
            let cause = match content {
                Content::Occupancy => "a ROS map takes its thresholds and 'negate' from its YAML",
                _ => "only a picture has dark and light cells",
            };
            return Err(Error::new(cause).with_remedy(message!(
                "drop ",
                Named("threshold"),
                " and ",
                Named("invert"),
                ", and use ",
                Named("cost")
            )));
        }
        if self.invert && self.rules.iter().any(|rule| rule.key == Key::Other) {
            return Err(Error::new("the key 'other' leaves no pixel to invert").with_remedy(
                message!("drop ", Named("invert"), ", or the key 'other' of ", Named("cost")),
            ));
        }
        Ok(())
    }
}
