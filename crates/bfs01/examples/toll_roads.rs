//! The route with the fewest tolls, on a `petgraph` graph that is searched where it lies.

use bfs01::{Error, Query, Result, Space, Verbs};
use petgraph::graph::{NodeIndex, UnGraph};
use petgraph::visit::EdgeRef;

#[derive(PartialEq)]
enum Road {
    Free,
    Toll,
}

struct Tolls<'a>(&'a UnGraph<&'static str, Road>);

impl Space for Tolls<'_> {
    type Node = NodeIndex;

    fn nodes(&self) -> usize {
        self.0.node_count()
    }

    fn id(&self, town: &NodeIndex) -> Result<u32> {
        match self.0.node_weight(*town) {
            Some(_) => Ok(town.index() as u32),
            None => Err(Error::out_of_bounds(format!("town {}", town.index()), "the map")),
        }
    }

    fn node(&self, id: u32) -> NodeIndex {
        id.into()
    }

    fn moves(&self, from: u32, mut each: impl FnMut(u32, u32)) -> Result<()> {
        for road in self.0.edges(from.into()) {
            each(road.target().index() as u32, u32::from(*road.weight() == Road::Toll));
        }
        Ok(())
    }
}

/// Builds a small map, and describes the way across it.
pub fn plan() -> Result<String> {
    let mut map = UnGraph::new_undirected();
    let [a, b, c, d, e, f] =
        ["Aston", "Burton", "Cowley", "Denby", "Eton", "Filey"].map(|name| map.add_node(name));
    for (from, to) in [(a, f), (f, e), (b, c)] {
        map.add_edge(from, to, Road::Toll);
    }
    for (from, to) in [(a, b), (c, e), (c, d), (d, e)] {
        map.add_edge(from, to, Road::Free);
    }

    let (tolls, query) = (Tolls(&map), Query::between(a, e));
    let (Some(path), Some(corridor)) = (tolls.path(&query)?, tolls.corridor(&query)?) else {
        return Ok("no route".into());
    };
    let names =
        |towns: &[NodeIndex]| Vec::from_iter(towns.iter().map(|&town| map[town])).join(", ");
    let mut others: Vec<_> = map.node_indices().collect();
    others.retain(|town| corridor[town.index()] && !path.nodes().contains(town));
    let (cost, route, others) = (path.cost(), names(path.nodes()), names(&others));
    Ok(format!("{cost} toll: {route}\nalso on a cheapest route: {others}"))
}

fn main() -> Result<()> {
    println!("{}", plan()?);
    Ok(())
}
