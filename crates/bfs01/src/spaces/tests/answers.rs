//! Random questions, and each answer beside the oracle's.

use fastrand::Rng;

use super::oracle::{Label, Oracle};
use super::pick;
use crate::kernels::tally;
use crate::{Cell, Claim, Mask, Path, Query, Space, Verbs};

/// Asks several questions of one space, so that each after the first runs on used scratch.
/// `kernel` is the one that the space says it has.
pub fn check<S: Space<Node = Cell> + Sync>(
    rng: &mut Rng,
    space: &S,
    kernel: &str,
    oracle: &Oracle,
) {
    if oracle.walkable.is_empty() {
        return;
    }
    let start = Query::new().source(space.node(oracle.walkable[0] as u32));
    let (_, work) = tally::during(|| space.distances(&start).unwrap());
    assert_eq!(
        work.contains_key(kernel),
        !["deque", "buckets"].contains(&kernel),
        "{kernel}: {work:?}"
    );
    for _ in 0..2 {
        let asked = Asked::random(rng, space, oracle);
        asked.check_cost_and_paths();
        asked.check_distances();
        asked.check_tree();
        asked.check_routes(rng);
        asked.check_corridor(pick(rng, &[0, 0, 1, 3, 200]));
    }
    let mut end =
        || pick(rng, &oracle.walkable) + oracle.cells * rng.usize(..oracle.nodes() / oracle.cells);
    let pairs = [(); 3].map(|()| (end(), end()));
    let expected = pairs.map(|(from, to)| Some(oracle.labels(&[(from, 0)], 9)[to]?.0));
    let pairs = pairs.map(|(from, to)| (space.node(from as u32), space.node(to as u32)));
    assert_eq!(space.costs(&pairs, &Query::new().max_cost(9)).unwrap(), expected);
}

struct Asked<'a, S> {
    space: &'a S,
    oracle: &'a Oracle,
    query: Query<Cell>,
    /// The nodes of each source of the query, with their starting cost.
    sources: Vec<Vec<(usize, u64)>>,
    targets: Vec<usize>,
    limit: u64,
    labels: Vec<Label>,
}

/// Some ends of one kind.
struct Ends {
    /// Nodes, or else cells in every layer.
    members: Vec<usize>,
    /// The number of nodes, or else of cells.
    len: usize,
}

impl Ends {
    fn random(rng: &mut Rng, oracle: &Oracle, cells: &[usize], most: usize) -> Self {
        let len = pick(rng, &[oracle.nodes(), oracle.cells]);
        let mut members: Vec<_> = (0..pick(rng, &[1, 1, 1, 2, 3, most]))
            .map(|_| pick(rng, cells) + oracle.cells * rng.usize(..len / oracle.cells))
            .collect();
        members.sort_unstable();
        members.dedup();
        Self { members, len }
    }

    fn mask(&self) -> Mask {
        Mask::from_fn(self.len, |member| self.members.contains(&member)).unwrap()
    }

    fn cells(&self, space: &impl Space<Node = Cell>) -> Vec<Cell> {
        let cell = |&member: &usize| match space.node(member as u32) {
            cell if self.len < space.nodes() => (cell.row(), cell.col()).into(),
            cell => cell,
        };
        self.members.iter().map(cell).collect()
    }

    fn nodes(&self, oracle: &Oracle) -> Vec<Vec<usize>> {
        self.members
            .iter()
            .map(|&first| (first..oracle.nodes()).step_by(self.len).collect())
            .collect()
    }
}

impl<'a, S: Space<Node = Cell>> Asked<'a, S> {
    fn random(rng: &mut Rng, space: &'a S, oracle: &'a Oracle) -> Self {
        let (mut query, mut sources) = (Query::new(), Vec::<Vec<_>>::new());
        let start_costs: &[u64] = pick(
            rng,
            &[
                &[0][..],
                &[0],
                &[0],
                &[7],
                &[0, 1, 2, 5],
                &[0, 250, 1 << 31, 1 << 40],
                &[(1 << 31) - 2],
            ],
        );
        for _ in 0..pick(rng, &[1, 1, 2, 3]) {
            let (ends, cost) =
                (Ends::random(rng, oracle, &oracle.walkable, 6), pick(rng, start_costs));
            query = match rng.u8(..4) {
                0 => query.source_mask_at(ends.mask(), cost),
                _ => {
                    ends.cells(space).into_iter().fold(query, |query, at| query.source_at(at, cost))
                }
            };
            let priced = |nodes: Vec<usize>| nodes.into_iter().map(|node| (node, cost)).collect();
            sources.extend(ends.nodes(oracle).into_iter().map(priced));
        }
        let ends = Ends::random(rng, oracle, &Vec::from_iter(0..oracle.cells), 40);
        query = match rng.u8(..4) {
            0 => query.target_mask(ends.mask()),
            _ => query.targets(ends.cells(space)),
        };
        let max_cost = (rng.u8(..4) == 0).then(|| rng.u64(..9));
        let query = max_cost.into_iter().fold(query, Query::max_cost);
        let (targets, limit) = (ends.nodes(oracle).concat(), max_cost.unwrap_or(u64::MAX));
        let labels = oracle.labels(&sources.concat(), limit);
        Self { space, oracle, query, sources, targets, limit, labels }
    }

    fn best(&self) -> Label {
        self.targets.iter().filter_map(|&target| self.labels[target]).min()
    }

    fn distances(&self) -> Vec<Option<u64>> {
        self.labels.iter().map(|label| label.map(|(cost, _)| cost)).collect()
    }

    /// Checks the moves and the steps. Gives the two ends, and the cost that no move accounts for.
    fn follow(&self, path: &Path<Cell>) -> (usize, usize, u64) {
        let nodes =
            Vec::from_iter(path.nodes().iter().map(|cell| self.space.id(cell).unwrap() as usize));
        let costs = Vec::from_iter(path.step_costs());
        assert!(self.oracle.allows(&nodes, &costs), "{path:?}");
        assert_eq!(
            path.steps(),
            nodes.windows(2).map(|ends| self.oracle.steps(ends[0], ends[1])).sum()
        );
        (nodes[0], nodes[path.moves()], path.cost() - costs.into_iter().map(u64::from).sum::<u64>())
    }

    fn check_cost_and_paths(&self) {
        let (space, cost) = (self.space, self.best().map(|(cost, _)| cost));
        assert_eq!(space.cost(&self.query).unwrap(), cost);
        space.verify(&self.query, Claim::Cost(cost)).unwrap();
        for query in [self.query.clone(), self.query.clone().any_path()] {
            let path = space.path(&query).unwrap();
            assert_eq!(path.as_ref().map(|path| path.cost()), cost);
            if let Some(path) = &path {
                let (first, last, start_cost) = self.follow(path);
                assert!(self.sources.concat().contains(&(first, start_cost)));
                assert!(self.targets.contains(&last));
                assert!(query.options.any_path || Some((path.cost(), path.steps())) == self.best());
            }
            space.verify(&query, Claim::Path(path.as_ref())).unwrap();
        }
    }

    fn check_distances(&self) {
        let distances = self.space.distances(&self.query).unwrap();
        assert_eq!(distances.shape(), self.space.shape());
        assert_eq!(distances.iter().collect::<Vec<_>>(), self.distances());
        self.space.verify(&self.query, Claim::Distances(&distances)).unwrap();
    }

    fn check_tree(&self) {
        let (tree, distances) = (self.space.tree(&self.query).unwrap(), self.distances());
        assert_eq!(tree.distances().iter().collect::<Vec<_>>(), distances);
        assert_eq!(self.space.nearest(&self.query).unwrap(), tree.nearest());
        let alone: Vec<_> =
            self.sources.iter().map(|source| self.oracle.labels(source, self.limit)).collect();
        for (node, &distance) in distances.iter().enumerate() {
            let first =
                alone.iter().position(|own| own[node].is_some_and(|own| Some(own.0) == distance));
            assert_eq!(tree.nearest()[node], first.map_or(-1, |first| first as i32));
            // With headings, the best way through a cell need not begin with the best way to it.
            let Some(own) = first.filter(|_| self.space.states() == self.space.nodes()) else {
                continue;
            };
            let steps = |node: usize| alone[own][node].unwrap().1;
            match usize::try_from(tree.predecessors()[node]) {
                Ok(before) => {
                    let cost = distance.unwrap() - distances[before].unwrap();
                    assert!(self.oracle.allows(&[before, node], &[cost as u32]));
                    assert_eq!(steps(before) + self.oracle.steps(before, node), steps(node));
                }
                Err(_) => assert!(self.sources[own].contains(&(node, distance.unwrap()))),
            }
        }
    }

    fn check_routes(&self, rng: &mut Rng) {
        let (space, ends) = (self.space, self.sources.concat());
        let towards = self.oracle.labels_to(&ends, self.limit);
        let trees = [space.tree(&self.query).unwrap(), space.reverse_tree(&self.query).unwrap()];
        assert!(trees[1].distances().iter().eq(towards.iter().map(|label| Some((*label)?.0))));
        for (tree, labels, is_reversed) in
            [(&trees[0], &self.labels, false), (&trees[1], &towards, true)]
        {
            for node in (0..8).map(|_| rng.usize(..labels.len())) {
                let path = tree.path(space, &space.node(node as u32)).unwrap();
                assert_eq!(path.as_ref().map(|path| (path.cost(), path.steps())), labels[node]);
                if let Some((first, last, start_cost)) = path.map(|path| self.follow(&path)) {
                    let (near, far) = if is_reversed { (last, first) } else { (first, last) };
                    assert!(far == node && ends.contains(&(near, start_cost)));
                }
            }
        }
    }

    fn check_corridor(&self, slack: u64) {
        let walks = |(cost, _): (u64, _)| {
            self.oracle.corridor(
                &self.sources.concat(),
                &self.targets,
                self.limit.min(cost + slack),
            )
        };
        assert_eq!(
            self.space.corridor_with_slack(&self.query, slack).unwrap(),
            self.best().map(walks)
        );
    }
}
