//! `bfs01 graph`: a network from a file of edges.

use std::borrow::Cow;

use bfs01::{GraphPayFor, Leg, Path, Query, Space, Verbs};
use bfs01_io::graph::{Condition, CostModel, GraphReader, Network};
use bfs01_io::{Error, Output, Scale, csv_field};
use clap::builder::BoolishValueParser;
use serde::Serialize;

use crate::column::Column;
use crate::failure::{Result, Status};
use crate::flags::Shared;
use crate::job::{End, Job, Request};
use crate::section::Section;
use crate::source::InputArgs;
use crate::subject::Subject;
use crate::wording::worded;

const EXAMPLES: &str = "\
Reads edge lists and CSV tables, SNAP, Gephi, NetworkX's edge lists, GraphML, DIMACS (.gr) and
Matrix Market (.mtx). The files out are CSV.

Examples:
  bfs01 graph roads.csv --from Bern --to Sion --undirected
  bfs01 graph roads.csv --from Bern --to Sion --paid-if toll=yes       fewest toll roads
  bfs01 graph calls.txt --from api --to log --pay-for reversals        fewest edges to flip
  bfs01 graph routes.csv --from GKA --to USH --columns 3,5 --pay-for changes:1
  bfs01 graph tube.csv --from 6 --to 19 --undirected --pay-for changes:line --then time
  bfs01 graph rome.gr.gz --from 1 --distances costs.csv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A node to start from; repeat it for several
    #[arg(
        long,
        value_name = "NODE",
        required_unless_present = "pairs",
        allow_negative_numbers = true
    )]
    from: Vec<String>,

    /// A node to reach; repeat it for the nearest of several
    #[arg(long, value_name = "NODE", allow_negative_numbers = true)]
    to: Vec<String>,

    /// Let every edge go both ways
    #[arg(long)]
    undirected: bool,

    /// Edges that match cost 1 and the rest are free; OP is one of = != < <= > >=
    #[arg(long, value_name = "'COLUMN OP VALUE'", help_heading = "Costs")]
    paid_if: Option<Condition>,

    /// Multiply the costs by K and round them, so that they may be fractional
    #[arg(long, value_name = "K", allow_negative_numbers = true, help_heading = "Costs")]
    scale: Option<Scale>,

    /// What a path pays for: edges, reversals, or changes:COLUMN
    #[arg(long, value_name = "WHAT", default_value = "edges", help_heading = "Costs")]
    pay_for: CostModel,

    /// With --pay-for changes: the edges of this line are walked, which is no change
    #[arg(long, value_name = "LINE", allow_negative_numbers = true, help_heading = "Costs")]
    walking: Option<String>,

    /// Of the cheapest paths, the shortest by this column, in place of the fewest steps
    #[arg(long, value_name = "COLUMN", help_heading = "Costs")]
    then: Option<String>,

    /// The columns of a table, by name or by number from 1
    #[arg(long, value_name = "FROM,TO[,WEIGHT]", value_parser = parse_columns, help_heading = "Tables")]
    columns: Option<Columns>,

    /// Whether the first row is a header, or counts the nodes and edges [default: the rows decide]
    #[arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), help_heading = "Tables")]
    #[arg(hide_possible_values = true)]
    header: Option<bool>,

    /// What stands between fields: , ; | tab or blanks [default: the rows decide]
    #[arg(long, value_name = "MARK", value_parser = parse_separator, help_heading = "Tables")]
    separator: Option<char>,

    #[command(flatten)]
    pub shared: Shared,

    #[command(flatten)]
    source: InputArgs,
}

type Columns = (String, String, Option<String>);

pub(crate) fn run(args: &Args) -> Result<Status> {
    let shared = &args.shared;
    shared.check_extensions(&["csv"])?;
    let names_ends = !(args.from.is_empty() && args.to.is_empty());
    let request = Request { input: Some(&args.source), names_ends, ..Request::default() };
    let mut job = Job::start(shared, request)?;
    shared.check_target(!args.to.is_empty())?;
    let network = args.source.read(|input| args.reader().read(input))?;
    if let Some(pairs) = &shared.pairs {
        return job.answer_pairs(&network, pairs);
    }
    let ends = |names: &[String]| {
        names.iter().map(|name| network.node(name).map(End::Node)).collect::<Result<Vec<_>, _>>()
    };
    let answer = job.solve(&network, &ends(&args.from)?, &ends(&args.to)?)?;
    job.report(&network, &answer)
}

impl Args {
    fn reader(&self) -> GraphReader {
        let mut reader =
            GraphReader::new().directed(!self.undirected).pay_for(self.pay_for.clone());
        if let Some((from, to, weight)) = &self.columns {
            reader = reader.columns(from, to, weight.as_deref());
        }
        reader = reader.keep_order(self.shared.json);
        reader = self.then.iter().fold(reader, |reader, column| reader.then(column));
        reader = self.walking.iter().fold(reader, |reader, line| reader.walking(line));
        reader = self.paid_if.iter().cloned().fold(reader, GraphReader::paid_if);
        reader = self.scale.into_iter().fold(reader, GraphReader::scale);
        reader = self.header.into_iter().fold(reader, GraphReader::header);
        self.separator.into_iter().fold(reader, GraphReader::separator)
    }
}

fn parse_columns(text: &str) -> bfs01_io::Result<Columns> {
    match text.split(',').collect::<Vec<_>>()[..] {
        [from, to] => Ok((from.into(), to.into(), None)),
        [from, to, weight] => Ok((from.into(), to.into(), Some(weight.into()))),
        _ => Err(Error::new("name two or three columns, as in source,target or 3,5,9")),
    }
}

fn parse_separator(text: &str) -> bfs01_io::Result<char> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        "blanks" | "space" => Ok(' '),
        "comma" => Ok(','),
        "semicolon" => Ok(';'),
        mark => mark.parse().map_err(|_| Error::new("write one of , ; | tab and blanks")),
    }
}

#[derive(Serialize)]
struct Taken<'a> {
    edges: Option<Rows<'a>>,
    #[serde(flatten)]
    extras: Extras<'a>,
}

/// The position in the file of each edge of a path.
struct Rows<'a>(&'a Network, &'a Path<u32>);

impl Serialize for Rows<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.edges_of(self.1).map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

/// What a cost model adds to the JSON object.
#[derive(Serialize)]
#[serde(untagged)]
enum Extras<'a> {
    Edges {},
    Reversals { flips: Option<Vec<Edge<'a>>> },
    Changes { legs: Option<Vec<Ride<'a>>> },
}

#[derive(Serialize)]
struct Edge<'a> {
    from: Cow<'a, str>,
    to: Cow<'a, str>,
}

#[derive(Serialize)]
struct Ride<'a> {
    line: &'a str,
    from: Cow<'a, str>,
    to: Cow<'a, str>,
    steps: usize,
}

fn flips<'a>(network: &'a Network, path: &Path<u32>) -> Vec<Edge<'a>> {
    let named = |(from, to)| Edge { from: network.name(from), to: network.name(to) };
    network.graph().flips(path).into_iter().map(named).collect()
}

fn rides<'a>(network: &'a Network, path: &Path<u32>) -> Vec<Ride<'a>> {
    let named = |leg: Leg| Ride {
        line: &network.lines()[leg.line() as usize],
        from: network.name(leg.from()),
        to: network.name(leg.to()),
        steps: leg.steps(),
    };
    network.graph().legs(path).into_iter().map(named).collect()
}

impl Subject for Network {
    type Node = u32;

    const NODES: &'static str = "nodes";

    fn space(&self) -> impl Space<Node = u32> {
        self.graph()
    }

    fn kernel(&self) -> &'static str {
        self.graph().kernel()
    }

    fn costs(&self, pairs: &[(u32, u32)], options: &Query<u32>) -> bfs01::Result<Vec<Option<u64>>> {
        self.graph().costs(pairs, options)
    }

    fn paths(
        &self,
        pairs: &[(u32, u32)],
        options: &Query<u32>,
    ) -> bfs01::Result<Vec<Option<Path<u32>>>> {
        self.graph().paths(pairs, options)
    }

    fn parse(&self, name: &str) -> bfs01_io::Result<u32> {
        self.node(name)
    }

    fn label(&self, node: u32) -> String {
        self.name(node).into_owned()
    }

    fn json(&self, node: u32) -> impl Serialize {
        self.name(node)
    }

    fn write(
        &self,
        _: &impl Space<Node = u32>,
        column: &Column<u32>,
        _: &std::path::Path,
        out: &mut Output,
    ) -> bfs01_io::Result<()> {
        let rows = self.names().enumerate();
        let rows = rows.map(|(id, name)| (csv_field(&name).into_owned(), column.get(id)));
        let name = |id| csv_field(&self.name(id)).into_owned();
        Ok(column.write_table(rows, name, out)?)
    }

    fn notes(&self) -> Vec<String> {
        self.notes().to_vec()
    }

    fn warnings(&self) -> Vec<String> {
        self.warning_messages().iter().map(worded).collect()
    }

    fn state_parts(&self) -> Option<&'static str> {
        (self.graph().pay_for() == GraphPayFor::Changes).then_some("a node and a line")
    }

    fn describe(&self, path: &Path<u32>) -> Vec<Section> {
        let flip = |Edge { from, to }| format!("{from} > {to}");
        let walked = self.graph().walking().map(|line| &self.lines()[line as usize]);
        let ride = |Ride { line, from, to, steps }| {
            let stops = if steps == 1 { "stop" } else { "stops" };
            match walked.is_some_and(|walked| walked == line) {
                true => format!("on foot from {from} to {to}"),
                false => format!("line {line} from {from} to {to}, {steps} {stops}"),
            }
        };
        let paid = match self.graph().pay_for() {
            GraphPayFor::Reversals => {
                Section::list("flip", flips(self, path).into_iter().map(flip))
            }
            GraphPayFor::Changes => Section::list("ride", rides(self, path).into_iter().map(ride)),
            _ => self.paid_moves(path),
        };
        vec![paid]
    }

    fn json_extras<'a>(&'a self, path: Option<&'a Path<u32>>) -> impl Serialize {
        let extras = match self.graph().pay_for() {
            GraphPayFor::Reversals => {
                Extras::Reversals { flips: path.map(|path| flips(self, path)) }
            }
            GraphPayFor::Changes => Extras::Changes { legs: path.map(|path| rides(self, path)) },
            _ => Extras::Edges {},
        };
        Taken { edges: path.map(|path| Rows(self, path)), extras }
    }
}
