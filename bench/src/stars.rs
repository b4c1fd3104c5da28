//! Batches of pairs on graphs whose every path crosses a hub.

use bfs01::{Graph, Query, Verbs};
use fastrand::Rng;

use crate::Settings;
use crate::measure::time;
use crate::table::Figure::Number;
use crate::table::Table;

pub fn run(settings: &Settings) {
    let title = "As many pairs as leaves: the time for 100,000 over that for 10,000";
    let mut table = Table::new(title, &["graph", "costs", "paths"]);
    for (name, hubs, costs) in [
        ("a 0/1 star", 1, 0..2),
        ("a star of costs 0 to 9", 1, 0..10),
        ("two hubs, all paid", 2, 1..2),
    ] {
        let [small, large] = [10_000, 100_000].map(|leaves| {
            let mut rng = Rng::with_seed(settings.seed);
            let spokes = (hubs..leaves).flat_map(|leaf| (0..hubs).map(move |hub| (hub, leaf)));
            let edges = spokes.map(|(hub, leaf)| (hub, leaf, rng.u32(costs.clone())));
            let graph = Graph::builder(leaves as usize).directed(false).build(edges).unwrap();
            let pairs =
                Vec::from_iter((0..leaves).map(|_| (rng.u32(hubs..leaves), rng.u32(hubs..leaves))));
            let costs = time(|| graph.costs(&pairs, &Query::new()).unwrap());
            let paths = time(|| graph.paths(&pairs, &Query::new()).unwrap());
            assert!(paths.answer.iter().map(|path| Some(path.as_ref()?.cost())).eq(costs.answer));
            [costs.seconds, paths.seconds]
        });
        table.row(name, &[0, 1].map(|verb| Number(large[verb] / small[verb])));
    }
}
