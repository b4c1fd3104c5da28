//! The rows of a report.

/// The most nodes of a path, and the most items of a list, that are shown.
const MAX_NODES: usize = 16;
const MAX_ITEMS: usize = 20;

/// A label and the lines beside it.
pub(crate) struct Section {
    pub label: &'static str,
    pub lines: Vec<String>,
}

impl Section {
    pub(crate) fn new(label: &'static str, lines: impl IntoIterator<Item = String>) -> Self {
        let lines = lines.into_iter().collect();
        Self { label, lines }
    }

    pub(crate) fn line(label: &'static str, line: impl ToString) -> Self {
        Self::new(label, [line.to_string()])
    }

    /// The first few `items`, or `nothing`.
    pub(crate) fn list(label: &'static str, items: impl ExactSizeIterator<Item = String>) -> Self {
        let count = items.len();
        let mut section = Self::new(label, items.take(MAX_ITEMS));
        if count == 0 {
            section.lines.push("nothing".into());
        } else if count > MAX_ITEMS {
            let more = count - MAX_ITEMS;
            section.lines.push(format!("and {more} more; --json lists all"));
        }
        section
    }
}

/// The labels of `count` things, with the middle left out if they are many.
pub(crate) fn abridged(count: usize, label: impl Fn(usize) -> String) -> Vec<String> {
    if count <= MAX_NODES {
        return (0..count).map(label).collect();
    }
    let kept = MAX_NODES / 2 - 2;
    let gap = format!("({} more)", count - 2 * kept);
    let (first, last) = ((0..kept).map(&label), (count - kept..count).map(&label));
    first.chain([gap]).chain(last).collect()
}
