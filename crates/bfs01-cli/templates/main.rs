use std::collections::VecDeque;

/// 0-1 BFS: the least cost from `source` to each of the states `0..states`, in O(states + moves).
/// `moves(state)` gives `(next, cost)` pairs, where each cost is 0 or 1.
fn bfs01<I>(states: usize, source: usize, mut moves: impl FnMut(usize) -> I) -> Vec<Option<u32>>
where
    I: IntoIterator<Item = (usize, u32)>,
{
    let mut distance = vec![None; states];
    distance[source] = Some(0);
    let mut deque = VecDeque::from(vec![(source, 0)]);
    while let Some((state, total)) = deque.pop_front() {
        if distance[state] != Some(total) {
            continue; // A cheaper entry has overtaken this one.
        }
        for (next, cost) in moves(state) {
            assert!(cost <= 1, "a move costs 0 or 1");
            // A "visited" flag would be wrong: a free move may yet improve on a paid one.
            if distance[next].map_or(true, |known| total + cost < known) {
                distance[next] = Some(total + cost);
                if cost == 0 {
                    deque.push_front((next, total));
                } else {
                    deque.push_back((next, total + 1));
                }
            }
        }
    }
    distance
}

/// Baekjoon 13549: from N to K, where a step of one costs 1 and doubling is free.
fn main() {
    const STATES: usize = 100_001;
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let ends: Vec<usize> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();

    let distance = bfs01(STATES, ends[0], |x| {
        let moves = [(x.wrapping_sub(1), 1), (x + 1, 1), (x * 2, 0)];
        IntoIterator::into_iter(moves).filter(|&(next, _)| next < STATES)
    });
    println!("{}", distance[ends[1]].unwrap());
}
