//! `bfs01 graph`: a network from a file of edges.

use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;

use bfs01::{Distances, Graph, GraphPayFor, Leg, Path};
use bfs01_io::graph::{Condition, CostModel, GraphReader, Network};
use bfs01_io::{Error, Output, csv_field};
use clap::builder::BoolishValueParser;
use serde::Serialize;

use crate::args::Shared;
use crate::failure::{Failure, Result, Status};
use crate::job::Job;
use crate::report::{self, Section};
use crate::request::{self, Request};
use crate::source::InputArgs;
use crate::space::Space;
use crate::wording::worded;

const EXAMPLES: &str = "\
Reads edge lists and CSV tables, SNAP, Gephi, DIMACS (.gr) and Matrix Market (.mtx).

Examples:
  bfs01 graph roads.csv --from Bern --to Sion --undirected
  bfs01 graph roads.csv --from Bern --to Sion --paid-if toll=yes       fewest toll roads
  bfs01 graph calls.txt --from api --to log --pay-for reversals        fewest edges to flip
  bfs01 graph routes.csv --from GKA --to USH --columns 3,5 --pay-for changes:1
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
    #[arg(long, value_name = "'COLUMN OP VALUE'")]
    paid_if: Option<Condition>,

    /// What a path pays for: edges, reversals, or changes:COLUMN
    #[arg(long, value_name = "WHAT", default_value = "edges")]
    pay_for: CostModel,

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

    /// Write every node on some cheapest walk, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    corridor: Option<PathBuf>,

    #[command(flatten)]
    source: InputArgs,
}

type Columns = (String, String, Option<String>);

pub(crate) fn run(args: &Args) -> Result<Status> {
    let request = Request {
        input: Some(&args.source),
        sources: args.from.len(),
        targets: args.to.len(),
        outputs: &[("--corridor", args.corridor.as_deref())],
        needs_path: false,
    };
    for (flag, file) in request.files(&args.shared) {
        request::extension(flag, file, &["csv"])?;
    }
    let mut job = Job::start(&args.shared, request)?;
    if args.corridor.is_some() && args.to.is_empty() {
        return Err(Failure::usage("--corridor needs a target").with_hint("name one with --to"));
    }
    let network = args.source.read(|input| args.reader().read(input))?;
    if job.has_pairs() {
        return job.answer_pairs(&network);
    }

    let nodes = |names: &[String]| {
        names.iter().map(|name| network.node(name)).collect::<Result<Vec<_>, _>>()
    };
    let sources = nodes(&args.from)?.into_iter().map(|source| vec![source]).collect();
    let answer = job.solve(&network, sources, nodes(&args.to)?)?;
    if let Some(file) = &args.corridor {
        let corridor = job.timed(|| network.graph().corridor(answer.query()))?;
        job.write(file, |out| write_corridor(&network, &corridor.unwrap_or_default(), out))?;
    }
    job.report(&network, &answer)
}

impl Args {
    fn reader(&self) -> GraphReader {
        let mut reader =
            GraphReader::new().directed(!self.undirected).pay_for(self.pay_for.clone());
        if let Some((from, to, weight)) = &self.columns {
            reader = reader.columns(from, to, weight.as_deref());
        }
        reader = self.paid_if.iter().cloned().fold(reader, GraphReader::paid_if);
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

fn write_corridor(network: &Network, corridor: &[bool], out: &mut Output) -> bfs01_io::Result<()> {
    writeln!(out, "node")?;
    for (node, _) in (0..).zip(corridor).filter(|(_, inside)| **inside) {
        writeln!(out, "{}", csv_field(&network.name(node)))?;
    }
    Ok(())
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

impl Space for Network {
    type Core = Graph;

    const STATES: &'static str = "nodes";

    fn core(&self) -> &Graph {
        self.graph()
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

    fn write_distances(
        &self,
        distances: &Distances,
        _file: &std::path::Path,
        out: &mut Output,
    ) -> bfs01_io::Result<()> {
        writeln!(out, "node,cost")?;
        for (name, cost) in self.names().zip(distances.iter()) {
            write!(out, "{},", csv_field(&name))?;
            report::write_cost(out, cost)?;
        }
        Ok(())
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
        let ride = |Ride { line, from, to, steps }| {
            let stops = if steps == 1 { "stop" } else { "stops" };
            format!("line {line} from {from} to {to}, {steps} {stops}")
        };
        let paid = match self.graph().pay_for() {
            GraphPayFor::Reversals => {
                Section::list("flip", flips(self, path).into_iter().map(flip))
            }
            GraphPayFor::Changes => Section::list("ride", rides(self, path).into_iter().map(ride)),
            _ => report::paid_moves(self, path),
        };
        vec![report::route(self, path), paid]
    }

    fn json_extras(&self, path: Option<&Path<u32>>) -> impl Serialize {
        match self.graph().pay_for() {
            GraphPayFor::Reversals => {
                Extras::Reversals { flips: path.map(|path| flips(self, path)) }
            }
            GraphPayFor::Changes => Extras::Changes { legs: path.map(|path| rides(self, path)) },
            _ => Extras::Edges {},
        }
    }
}
