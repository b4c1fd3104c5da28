//! `bfs01 line`: the whole numbers, joined by arithmetic.

use std::ops::RangeInclusive;

use bfs01::{Line, Op, Path, Query, Space, Values};
use bfs01_io::map::{Array, ArrayFormat};
use bfs01_io::{Error, Output, number};
use serde::Serialize;

use crate::column::Column;
use crate::failure::{Failure, Result, Status, say};
use crate::flags::Shared;
use crate::job::{End, Job, Request};
use crate::section::{Section, abridged};
use crate::source;
use crate::subject::Subject;
use crate::system::{collected, filled};

const EXAMPLES: &str = "\
Examples:
  bfs01 line 5 17                       -1 and +1 cost 1, doubling is free
  echo 5 17 | bfs01 line -q             the same from standard input, the cost alone
  bfs01 line 5 17 --explain             watch the deque
  bfs01 line 100 1 --move /3:0 --move -1:1 --range 1..1e12
  bfs01 line --from 5 --max-cost 3 --distances near.csv";

/// The widest range for which a file lists the unreached numbers too.
const MAX_LISTED: i128 = 1 << 27;

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The number to start from [default: FROM and TO are read from standard input]
    #[arg(value_name = "FROM", value_parser = number::integer, allow_negative_numbers = true)]
    #[arg(conflicts_with = "from")]
    first: Option<i64>,

    /// The number to reach
    #[arg(value_name = "TO", value_parser = number::integer, allow_negative_numbers = true)]
    #[arg(conflicts_with = "to")]
    second: Option<i64>,

    /// A number to start from, in place of FROM; repeat it for several
    #[arg(long, value_name = "NUMBER", value_parser = number::integer, allow_negative_numbers = true)]
    from: Vec<i64>,

    /// A number to reach, in place of TO; repeat it for the nearest of several
    #[arg(long, value_name = "NUMBER", value_parser = number::integer, allow_negative_numbers = true)]
    to: Vec<i64>,

    /// A move (+k, -k, *k, or /k where it divides exactly) and its cost; repeat it for each
    /// [default: -1:1 +1:1 *2:0]
    #[arg(long = "move", value_name = "OP:COST", value_parser = parse_move, allow_hyphen_values = true)]
    moves: Vec<(Op, u32)>,

    /// The numbers that a path may visit, both ends included [default: 0..100000]
    #[arg(long, value_name = "MIN..MAX", value_parser = parse_range, allow_hyphen_values = true)]
    range: Option<RangeInclusive<i64>>,

    /// Give up after visiting N numbers
    #[arg(long, value_name = "N", value_parser = number::unsigned, default_value = "20000000")]
    max_states: u64,

    #[command(flatten)]
    pub shared: Shared,
}

pub(crate) fn run(args: &Args) -> Result<Status> {
    let mut sources: Vec<i64> = args.first.iter().chain(&args.from).copied().collect();
    let mut targets: Vec<i64> = args.second.iter().chain(&args.to).copied().collect();
    let (shared, numbers) = (&args.shared, Numbers::new(args)?);
    let names_ends = !(sources.is_empty() && targets.is_empty());
    let mut job = Job::start(shared, Request { names_ends, ..Request::default() })?;
    if let Some(pairs) = &shared.pairs {
        return job.answer_pairs(&numbers, pairs);
    }
    if sources.is_empty() {
        if !targets.is_empty() {
            return Err(Failure::usage("there is a target but no source").with_hint("add --from"));
        }
        job.outputs.spare(&source::open("-".as_ref()))?;
        let (from, to) = source::read("-".as_ref(), None, bfs01_io::read_ends)?;
        (sources, targets) = (vec![from], Vec::from_iter(to));
    }
    if targets.is_empty() && !shared.maps_all() {
        return Err(Failure::usage("there is no number to reach")
            .with_hint("give both FROM and TO, or ask for --distances"));
    }
    shared.check_target(!targets.is_empty())?;
    let ends = |all: &[i64]| {
        all.iter()
            .map(|&number| numbers.check(number).map(End::Node))
            .collect::<Result<Vec<_>, _>>()
    };
    let answer = job.solve(&numbers, &ends(&sources)?, &ends(&targets)?)?;
    job.report(&numbers, &answer)
}

fn parse_move(text: &str) -> bfs01_io::Result<(Op, u32)> {
    let parts = text.rsplit_once(':');
    let (op, cost) =
        parts.ok_or_else(|| Error::new("write the move and its cost, as in +1:1 or '*2:0'"))?;
    Ok((op.parse()?, number::cost(cost)?))
}

fn parse_range(text: &str) -> bfs01_io::Result<RangeInclusive<i64>> {
    let parts = text.split_once("..=").or_else(|| text.split_once(".."));
    let (min, max) = parts.ok_or_else(|| Error::new("write both ends, as in -50..1000"))?;
    Ok(number::integer(min)?..=number::integer(max)?)
}

struct Numbers {
    line: Line,
}

impl Numbers {
    fn new(args: &Args) -> Result<Self> {
        let default = Line::default();
        let moves = if args.moves.is_empty() { default.moves() } else { &args.moves };
        let line = Line::new(args.range.clone().unwrap_or(default.range()), moves.iter().copied())?;
        args.shared.check_extensions(&["csv", "npy"])?;
        let numbers =
            Self { line: line.max_states(args.max_states.try_into().unwrap_or(usize::MAX)) };
        if args.shared.column_files().any(|(_, file)| is_array(file)) && !numbers.can_list_all() {
            let error = Error::limit(format!("an array holds at most {MAX_LISTED} numbers"));
            return Err(error
                .with_hint("narrow --range, or write a .csv of the numbers reached")
                .into());
        }
        Ok(numbers)
    }

    fn can_list_all(&self) -> bool {
        let (min, max) = self.line.range().into_inner();
        i128::from(max) - i128::from(min) < MAX_LISTED
    }

    fn range_text(&self) -> String {
        let (min, max) = self.line.range().into_inner();
        format!("{min}..{max}")
    }

    fn check(&self, number: i64) -> bfs01_io::Result<i64> {
        if self.line.range().contains(&number) {
            return Ok(number);
        }
        let cause = format!("{number} is outside the range {}", self.range_text());
        Err(Error::new(cause).with_hint("widen it with --range MIN..MAX"))
    }

    /// An entry for each number of the range.
    fn spread<T: Clone>(
        &self,
        rows: &[(i64, u64)],
        missing: T,
        entry: impl Fn(u64) -> T,
    ) -> bfs01_io::Result<Vec<T>> {
        let range = self.line.range();
        let mut values = filled(missing, range.clone().count())?;
        for &(number, value) in rows {
            values[number.abs_diff(*range.start()) as usize] = entry(value);
        }
        Ok(values)
    }

    fn write_array(
        &self,
        column: &Column<i64>,
        rows: &[(i64, u64)],
        out: &mut Output,
    ) -> bfs01_io::Result<()> {
        let shape = [self.line.range().count()];
        if let Column::Corridor(_) = column {
            let inside = self.spread(rows, false, |_| true)?;
            return Ok(Array::mask(&shape, &inside).write(ArrayFormat::Npy, out)?);
        }
        let values = match rows.iter().map(|row| row.1).max().unwrap_or(0) {
            0..=0x7fff_ffff => Values::I32(self.spread(rows, -1, |value| value as i32)?),
            most if i64::try_from(most).is_ok() => {
                Values::I64(self.spread(rows, -1, |value| value as i64)?)
            }
            _ => return Err(bfs01::Error::Overflow.into()),
        };
        Ok(Array::distances(&shape, &values).write(ArrayFormat::Npy, out)?)
    }
}

fn is_array(file: &std::path::Path) -> bool {
    ArrayFormat::of(file) == Some(ArrayFormat::Npy)
}

impl Subject for Numbers {
    type Node = i64;

    const NODES: &'static str = "numbers";

    fn space(&self) -> impl Space<Node = i64> {
        self.line.space()
    }

    fn kernel(&self) -> &'static str {
        self.line.kernel()
    }

    fn costs(&self, pairs: &[(i64, i64)], options: &Query<i64>) -> bfs01::Result<Vec<Option<u64>>> {
        self.line.costs(pairs, options)
    }

    fn paths(
        &self,
        pairs: &[(i64, i64)],
        options: &Query<i64>,
    ) -> bfs01::Result<Vec<Option<Path<i64>>>> {
        self.line.paths(pairs, options)
    }

    fn distances(&self, query: &Query<i64>) -> bfs01::Result<Column<i64>> {
        self.line.distances(query).map(Column::Reached)
    }

    fn verify_distances(&self, query: &Query<i64>, column: &Column<i64>) -> bfs01::Result<()> {
        let Column::Reached(reached) = column else { unreachable!("`distances` made it") };
        self.line.verify_distances(query, reached)
    }

    fn parse(&self, text: &str) -> bfs01_io::Result<i64> {
        self.check(number::integer(text)?)
    }

    fn label(&self, number: i64) -> String {
        number.to_string()
    }

    fn json(&self, number: i64) -> impl Serialize {
        number
    }

    fn write(
        &self,
        space: &impl Space<Node = i64>,
        column: &Column<i64>,
        file: &std::path::Path,
        out: &mut Output,
    ) -> bfs01_io::Result<()> {
        let by_id = |id: usize| Some((space.node(id as u32), column.get(id)?));
        let mut rows = match column {
            Column::Reached(reached) => collected(reached.iter().map(|(&at, cost)| (at, cost))),
            _ => collected((0..space.nodes()).filter_map(by_id)),
        }?;
        if is_array(file) {
            if let Column::Backlinks(..) = column {
                // As on a map, a backlink is a position in the array.
                rows.retain(|row| row.1 != Column::<i64>::SOURCE);
                let first = *self.line.range().start();
                rows.iter_mut().for_each(|row| row.1 = space.node(row.1 as u32).abs_diff(first));
            }
            return self.write_array(column, &rows, out);
        }
        rows.sort_unstable();
        let mut rows = rows.into_iter().map(|(number, value)| (number, Some(value))).peekable();
        let name = |id| space.node(id);
        if let Column::Corridor(_) = column {
            return Ok(column.write_table(rows, name, out)?);
        }
        if !self.can_list_all() {
            say(
                "note",
                "the range is too wide to list in full; only the numbers reached are written",
            );
            return Ok(column.write_table(rows, name, out)?);
        }
        let row = |number| rows.next_if(|row| row.0 == number).unwrap_or((number, None));
        Ok(column.write_table(self.line.range().map(row), name, out)?)
    }

    fn notes(&self) -> Vec<String> {
        let moves = self.line.moves().iter().map(|(op, cost)| format!("{op}:{cost}"));
        let moves = moves.collect::<Vec<_>>().join(" ");
        vec![format!("the numbers {}, with the moves {moves}", self.range_text())]
    }

    fn describe(&self, path: &Path<i64>) -> Vec<Section> {
        let ops = self.line.ops(path);
        let moves = abridged(ops.len(), |step| ops[step].to_string());
        let moves = (!ops.is_empty()).then(|| moves.join(" "));
        vec![Section::new("moves", moves), self.paid_moves(path)]
    }
}
