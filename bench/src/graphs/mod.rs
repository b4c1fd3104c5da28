//! Explicit graphs. A built graph is given, and allocating the answer is timed. Only the column of the
//! first search has cold scratch.

mod rivals;
mod workloads;

use bfs01::{Distances, Graph, Query, Threads, Values};

use self::rivals::{Petgraph, Textbook, reached};
use self::workloads::{Family, Workload, ends};
use crate::Settings;
use crate::grids::{Textbook as Form, textbook as in_best_form};
use crate::measure::{Timed, fastest, time, time_once};
use crate::memory::peak_bytes;
use crate::table::Figure::{Number, Ratio, Seconds};
use crate::table::Table;

const NODES: usize = 1 << 20;
const LOW_DIAMETER: &[Family] = &[Family::Uniform, Family::Kronecker];
const HIGH_DIAMETER: &[Family] = &[Family::Lattice];

/// The sources, and the pairs, that each large graph is searched from.
const QUERIES: usize = 3;

/// The graphs of `families` that the settings select.
fn workloads(
    settings: &Settings,
    families: &[Family],
    nodes: usize,
    free_percents: &[u32],
) -> Vec<Workload> {
    let mut all = Vec::new();
    for &family in families {
        for &free_percent in free_percents {
            all.extend([false, true].map(|directed| Workload {
                family,
                nodes,
                free_percent,
                directed,
                seed: settings.seed,
            }));
        }
    }
    all.retain(|workload| workload.name().contains(&settings.only));
    all
}

fn distances(graph: &Graph, source: u32) -> Distances {
    graph.distances(&Query::new().source(source)).unwrap()
}

fn agree(ours: &Distances, textbook: &[u32]) -> bool {
    ours.iter().eq(textbook.iter().copied().map(reached))
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Times `work` once on each input. The seconds are the median.
fn time_each<I: Copy, T>(inputs: &[I], work: impl Fn(I) -> T) -> Timed<Vec<T>> {
    let runs = inputs.iter().map(|&input| time_once(|| work(input)));
    let (seconds, answer) = runs.map(|Timed { seconds, answer }| (seconds, answer)).unzip();
    Timed { seconds: median(seconds), answer }
}

/// Cost, path, all distances, two threads and building, on the large graphs. Our directed graphs
/// are built with their arcs both ways, and the textbook's one way.
pub fn against_textbook(settings: &Settings) {
    let columns = [
        "graph",
        "first search after building",
        "all distances",
        "all distances against `petgraph`",
        "cost",
        "fewest-steps path",
        "two threads against one",
        "building",
        "all distances take",
        "building takes",
    ];
    let two = Threads::new(2).unwrap();
    for (title, families) in [("low", LOW_DIAMETER), ("high", HIGH_DIAMETER)] {
        let mut table =
            Table::new(&format!("Graphs of {title} diameter, against the textbook"), &columns);
        for workload in workloads(settings, families, NODES, &[10, 50]) {
            let edges = workload.generate();
            let Timed { seconds: build, answer: graph } = time(|| edges.graph());
            let Timed { seconds: textbook_build, answer: textbook } =
                time(|| Textbook::new(&edges));
            let ends = ends(&graph, 2 * QUERIES, workload.seed);
            let (sources, targets) = ends.split_at(QUERIES);
            let pairs: Vec<_> = sources.iter().copied().zip(targets.iter().copied()).collect();

            // One and two threads take turns, so that both meet the same load on the machine.
            let mut colds = Vec::new();
            let rounds = sources.iter().map(|&source| {
                let rival =
                    fastest(Form::FORMS.map(|form| time_once(|| textbook.distances(form, source))));
                let fresh = edges.graph();
                colds.push(rival.seconds / time_once(|| distances(&fresh, source)).seconds);
                let alone = time(|| distances(&graph, source));
                let shared = two.run(|| time(|| distances(&graph, source)));
                assert!(
                    agree(&alone.answer, &rival.answer) && alone.answer == shared.answer,
                    "{workload:?}"
                );
                (alone.seconds, rival.seconds / alone.seconds, alone.seconds / shared.seconds)
            });
            let (seconds, ratios, gains): (Vec<_>, Vec<_>, Vec<_>) = rounds.collect();

            let petgraph = Petgraph::new(&textbook);
            let peer = time_once(|| petgraph.distances(sources[0]));
            assert!(
                distances(&graph, sources[0]).iter().eq((0..NODES as u32).map(peer.answer)),
                "{workload:?}"
            );

            let rival = fastest(Form::FORMS.map(|form| {
                time_each(&pairs, |(source, target)| textbook.cost(form, source, target))
            }));
            let cost = time_each(&pairs, |(source, target)| {
                graph.cost(&Query::between(source, target)).unwrap()
            });
            let path = time_each(&pairs, |(source, target)| {
                graph.path(&Query::between(source, target)).unwrap().map(|path| path.cost())
            });
            assert_eq!([&cost.answer, &path.answer], [&rival.answer; 2], "{workload:?}");

            let figures = [
                Ratio(median(colds)),
                Ratio(median(ratios)),
                Ratio(peer.seconds / seconds[0]),
                Ratio(rival.seconds / cost.seconds),
                Ratio(rival.seconds / path.seconds),
                Ratio(median(gains)),
                Ratio(textbook_build / build),
                Seconds(median(seconds)),
                Seconds(build),
            ];
            table.row(&workload.name(), &figures);
        }
        table.summarize();
    }
}

/// A row for each of 256 sources. The system may take longer to hand over a new gigabyte than the
/// searches take, so they are also timed on a matrix that is in use.
pub fn many_sources(settings: &Settings) {
    const SOURCES: usize = 256;
    const SAMPLE: usize = 16;
    let title =
        format!("{SOURCES} sources, against our single searches (timed on {SAMPLE} of them)");
    let columns = [
        "graph",
        "into new memory",
        "into memory in use",
        "a row takes, new",
        "a row takes, in use",
    ];
    let (mut table, options) = (Table::new(&title, &columns), Query::new());
    for workload in workloads(settings, LOW_DIAMETER, NODES, &[10, 50]) {
        let graph = workload.generate().graph();
        let sources = ends(&graph, SOURCES, workload.seed);
        let new = time_once(|| graph.rows(&sources, &options).unwrap());
        let single_new = time_each(&sources[..SAMPLE], |source| distances(&graph, source));
        let expected = single_new.answer.iter().flat_map(Distances::iter);
        assert!(expected.eq(new.answer.iter().take(SAMPLE * NODES)), "{workload:?}");

        let Values::I32(mut matrix) = new.answer.into_values() else {
            panic!("{workload:?}: wide distances")
        };
        let used = time_once(|| graph.fill_rows(&sources, &options, &mut matrix).unwrap());
        let singles = sources.chunks(1).zip(matrix.chunks_mut(NODES)).take(SAMPLE);
        let single_used = singles.map(|(source, row)| {
            time_once(|| graph.fill_rows(source, &options, row).unwrap()).seconds
        });
        let [new, used] = [new.seconds, used.seconds].map(|seconds| seconds / SOURCES as f64);
        let ratios = [Ratio(single_new.seconds / new), Ratio(median(single_used.collect()) / used)];
        table.row(&workload.name(), &[ratios, [Seconds(new), Seconds(used)]].concat());
    }
    table.summarize();
}

/// Small graphs, each searched from many sources so that no branch can be learnt by heart.
pub fn small(settings: &Settings) {
    let mut table = Table::new(
        "Graphs of 1,024 nodes, against the textbook",
        &["graph", "all distances", "cost"],
    );
    for workload in workloads(settings, &[LOW_DIAMETER, HIGH_DIAMETER].concat(), 1024, &[10, 50]) {
        let edges = workload.generate();
        let (graph, textbook) = (edges.graph(), Textbook::new(&edges));
        let ends = ends(&graph, 200, workload.seed);
        let pairs =
            || ends.iter().zip(ends.iter().rev()).map(|(&source, &target)| (source, target));

        let all = time(|| Vec::from_iter(ends.iter().map(|&source| distances(&graph, source))));
        let rival_all = in_best_form(|form| {
            Vec::from_iter(ends.iter().map(|&source| textbook.distances(form, source)))
        });
        assert!(
            all.answer.iter().zip(&rival_all.answer).all(|(ours, rival)| agree(ours, rival)),
            "{workload:?}"
        );
        let cost = time(|| {
            Vec::from_iter(
                pairs()
                    .map(|(source, target)| graph.cost(&Query::between(source, target)).unwrap()),
            )
        });
        let rival_cost = in_best_form(|form| {
            Vec::from_iter(pairs().map(|(source, target)| textbook.cost(form, source, target)))
        });
        assert_eq!(cost.answer, rival_cost.answer, "{workload:?}");
        table.row(
            &workload.name(),
            &[Ratio(rival_all.seconds / all.seconds), Ratio(rival_cost.seconds / cost.seconds)],
        );
    }
    table.summarize();
}

/// Chains and stars at two sizes. Memory is that of the graph and a search, less 8 bytes an edge
/// and the answer.
pub fn hard_shapes(settings: &Settings) {
    let columns = ["graph", "all distances", "cost", "nanoseconds a node", "other bytes a node"];
    let mut table = Table::new("Chains and stars, against the textbook", &columns);
    for shape in workloads(settings, &[Family::Chain, Family::Star], 0, &[0, 50]) {
        for nodes in [500_000, 5_000_000] {
            let edges = Workload { nodes, ..shape }.generate();
            let peak = peak_bytes(|| distances(&edges.graph(), 0));
            let (graph, textbook, last) = (edges.graph(), Textbook::new(&edges), nodes as u32 - 1);

            let (all, rival_all) =
                (time(|| distances(&graph, 0)), in_best_form(|form| textbook.distances(form, 0)));
            let cost = time(|| graph.cost(&Query::between(0, last)).unwrap());
            let rival_cost = in_best_form(|form| textbook.cost(form, 0, last));
            assert!(
                agree(&all.answer, &rival_all.answer) && cost.answer == rival_cost.answer,
                "{shape:?}"
            );
            let figures = [
                Ratio(rival_all.seconds / all.seconds),
                Ratio(rival_cost.seconds / cost.seconds),
                Number(all.seconds * 1e9 / nodes as f64),
                Number((peak - 8.0 * edges.from.len() as f64) / nodes as f64 - 4.0),
            ];
            table.row(&format!("{}, {nodes} nodes", shape.name()), &figures);
        }
    }
    table.summarize();
}
