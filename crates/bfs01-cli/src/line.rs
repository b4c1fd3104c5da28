//! `bfs01 line`: the whole numbers, joined by arithmetic.

use std::io::Write;
use std::ops::RangeInclusive;

use bfs01::{Line, Op, Path, StateDistances, Values};
use bfs01_io::map::{Array, ArrayFormat};
use bfs01_io::{Error, Output, number};
use serde::Serialize;

use crate::args::Shared;
use crate::failure::{Failure, Result, Status, say};
use crate::job::Job;
use crate::report::{self, Section};
use crate::request::{self, Request};
use crate::source;
use crate::space::Space;

const EXAMPLES: &str = "\
Examples:
  bfs01 line 5 17                       -1 and +1 cost 1, doubling is free
  echo 5 17 | bfs01 line -q             the same from standard input, the cost alone
  bfs01 line 5 17 --explain             watch the deque
  bfs01 line 100 1 --move /3:0 --move -1:1 --range 1..1e12
  bfs01 line --from 5 --max-cost 3 --distances near.csv";

/// The widest range for which `--distances` lists the unreached numbers too.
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
    let space = Numbers::new(args)?;
    let request = Request { sources: sources.len(), targets: targets.len(), ..Request::default() };
    let mut job = Job::start(&args.shared, request)?;
    if job.has_pairs() {
        return job.answer_pairs(&space);
    }
    if sources.is_empty() {
        if !targets.is_empty() {
            return Err(Failure::usage("there is a target but no source").with_hint("add --from"));
        }
        let (from, to) = source::read("-".as_ref(), None, bfs01_io::read_ends)?;
        (sources, targets) = (vec![from], Vec::from_iter(to));
    }
    if targets.is_empty() && args.shared.distances.is_none() {
        return Err(Failure::usage("there is no number to reach")
            .with_hint("give both FROM and TO, or ask for --distances"));
    }
    for &number in sources.iter().chain(&targets) {
        space.check(number)?;
    }
    let sources = sources.into_iter().map(|source| vec![source]).collect();
    let answer = job.solve(&space, sources, targets)?;
    job.report(&space, &answer)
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
    /// Whether `--distances` is an array rather than CSV.
    as_array: bool,
}

impl Numbers {
    fn new(args: &Args) -> Result<Self> {
        let default = Line::default();
        let moves = if args.moves.is_empty() { default.moves() } else { &args.moves };
        let line = Line::new(args.range.clone().unwrap_or(default.range()), moves.iter().copied())?;
        let format = args.shared.distances.as_deref();
        let format = format.map(|file| request::extension("--distances", file, &["csv", "npy"]));
        let numbers = Self {
            line: line.max_states(args.max_states.try_into().unwrap_or(usize::MAX)),
            as_array: format.transpose()? == Some("npy"),
        };
        if numbers.as_array && !numbers.can_list_all() {
            let error =
                Error::limit(format!("an array of distances holds at most {MAX_LISTED} numbers"));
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

    fn write_array(
        &self,
        distances: &StateDistances<i64>,
        out: &mut Output,
    ) -> bfs01_io::Result<()> {
        let farthest = distances.iter().map(|(_, cost)| cost).max().unwrap_or(0);
        let values = if i32::try_from(farthest).is_ok() {
            Values::I32(self.spread(distances)?)
        } else {
            Values::I64(self.spread(distances)?)
        };
        Ok(Array::distances(&[self.line.range().count()], &values).write(ArrayFormat::Npy, out)?)
    }

    /// An entry for each number of the range, -1 where unreached.
    fn spread<T: TryFrom<u64> + From<i8> + Clone>(
        &self,
        distances: &StateDistances<i64>,
    ) -> bfs01::Result<Vec<T>> {
        let range = self.line.range();
        let mut values = vec![T::from(-1); range.clone().count()];
        for (number, cost) in distances.iter() {
            values[number.abs_diff(*range.start()) as usize] =
                cost.try_into().or(Err(bfs01::Error::Overflow))?;
        }
        Ok(values)
    }

    fn write_table(
        &self,
        distances: &StateDistances<i64>,
        out: &mut Output,
    ) -> bfs01_io::Result<()> {
        writeln!(out, "node,cost")?;
        let write_row = |number: i64| {
            write!(out, "{number},")?;
            report::write_cost(out, distances.get(&number))
        };
        if self.can_list_all() {
            return Ok(self.line.range().try_for_each(write_row)?);
        }
        say("note", "the range is too wide to list in full; only the numbers reached are written");
        let mut reached: Vec<i64> = distances.iter().map(|(&number, _)| number).collect();
        reached.sort_unstable();
        Ok(reached.into_iter().try_for_each(write_row)?)
    }
}

impl Space for Numbers {
    type Core = Line;

    const STATES: &'static str = "numbers";

    fn core(&self) -> &Line {
        &self.line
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

    fn write_distances(
        &self,
        distances: &StateDistances<i64>,
        _file: &std::path::Path,
        out: &mut Output,
    ) -> bfs01_io::Result<()> {
        if self.as_array {
            self.write_array(distances, out)
        } else {
            self.write_table(distances, out)
        }
    }

    fn notes(&self) -> Vec<String> {
        let moves = self.line.moves().iter().map(|(op, cost)| format!("{op}:{cost}"));
        let moves = moves.collect::<Vec<_>>().join(" ");
        vec![format!("the numbers {}, with the moves {moves}", self.range_text())]
    }

    fn describe(&self, path: &Path<i64>) -> Vec<Section> {
        let ops = self.line.ops(path);
        let moves = report::abridged(ops.len(), |step| ops[step].to_string());
        let moves = (!ops.is_empty()).then(|| moves.join(" "));
        vec![
            report::route(self, path),
            Section::new("moves", moves),
            report::paid_moves(self, path),
        ]
    }
}
