//! Runs bfs01 beside its rivals, compares the answers, and prints Markdown tables.

mod graphs;
mod grids;
mod implicit;
mod measure;
mod memory;
mod models;
mod sokoban;
mod stars;
mod table;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Clone, Copy, ValueEnum)]
enum Suite {
    Routes,
    ShortRoutes,
    DiagonalRoutes,
    CostlyRoutes,
    Lengths,
    Tradeoffs,
    Trees,
    ManyRoutes,
    Stars,
    Sokoban,
    Grids,
    GridThreads,
    Volumes,
    GridPeers,
    GridBatches,
    GridShapes,
    Models,
    Graphs,
    GraphRows,
    GraphSmall,
    GraphShapes,
    Implicit,
}

/// Runs bfs01 beside its rivals, compares the answers, and prints Markdown tables.
#[derive(Parser)]
struct Settings {
    /// The suites to run; all of them by default
    suites: Vec<Suite>,
    /// The folder of real maps; without it their rows are left out
    #[arg(long, env = "BFS01_TEST_DATA")]
    data: Option<PathBuf>,
    /// The seed of the generated inputs; any but 1 also moves the ends of the grid queries
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The side of the generated grids
    #[arg(long, default_value_t = 4096)]
    side: usize,
    /// Run only the inputs whose name contains this
    #[arg(long, default_value = "")]
    only: String,
}

fn main() -> bfs01::Result<()> {
    memory::use_one_heap();
    let settings = Settings::parse();
    let suites =
        if settings.suites.is_empty() { Suite::value_variants() } else { &settings.suites };
    bfs01::Threads::new(1)?.run(|| {
        for suite in suites {
            match suite {
                Suite::Routes => grids::routes::far(&settings),
                Suite::ShortRoutes => grids::routes::near(&settings),
                Suite::DiagonalRoutes => grids::routes::diagonal(&settings),
                Suite::CostlyRoutes => grids::routes::larger_costs(&settings),
                Suite::Trees => grids::many::trees(&settings),
                Suite::ManyRoutes => grids::many::others(&settings),
                Suite::Stars => stars::run(&settings),
                Suite::Sokoban => sokoban::run(),
                Suite::Lengths => grids::measures::lengths(&settings),
                Suite::Tradeoffs => grids::measures::tradeoffs(&settings),
                Suite::Grids => grids::against_textbook(&settings),
                Suite::GridThreads => grids::two_threads(&settings),
                Suite::Volumes => grids::volumes(&settings),
                Suite::GridPeers => grids::against_peers(&settings),
                Suite::GridBatches => grids::batches(&settings),
                Suite::GridShapes => grids::hard_shapes(&settings),
                Suite::Models => models::against_textbook(&settings),
                Suite::Graphs => graphs::against_textbook(&settings),
                Suite::GraphRows => graphs::many_sources(&settings),
                Suite::GraphSmall => graphs::small(&settings),
                Suite::GraphShapes => graphs::hard_shapes(&settings),
                Suite::Implicit => implicit::run(&settings),
            }
        }
    });
    Ok(())
}
