#include <cassert>
#include <deque>
#include <iostream>
#include <utility>
#include <vector>

// 0-1 BFS: the least cost from `source` to each of the states 0 to `states` - 1, or -1 if there is
// no way, in O(states + moves). `moves(state, go)` calls `go(next, cost)`, with a cost of 0 or 1.
template <class Moves>
std::vector<int> bfs01(int states, int source, Moves moves) {
    std::vector<int> distance(states, -1);
    distance[source] = 0;
    std::deque<std::pair<int, int>> deque{{source, 0}};
    while (!deque.empty()) {
        const int state = deque.front().first, total = deque.front().second;
        deque.pop_front();
        if (distance[state] != total) continue;  // A cheaper entry has overtaken this one.
        moves(state, [&](int next, int cost) {
            assert(cost == 0 || cost == 1);
            // A "visited" flag would be wrong: a free move may yet improve on a paid one.
            if (distance[next] == -1 || total + cost < distance[next]) {
                distance[next] = total + cost;
                if (cost == 0) {
                    deque.emplace_front(next, total);
                } else {
                    deque.emplace_back(next, total + 1);
                }
            }
        });
    }
    return distance;
}

// Baekjoon 13549: from N to K, where a step of one costs 1 and doubling is free.
int main() {
    const int states = 100001;
    int source, target;
    std::cin >> source >> target;

    const auto distance = bfs01(states, source, [&](int x, auto go) {
        if (x > 0) go(x - 1, 1);
        if (x + 1 < states) go(x + 1, 1);
        if (x * 2 < states) go(x * 2, 0);
    });
    std::cout << distance[target] << '\n';
}
