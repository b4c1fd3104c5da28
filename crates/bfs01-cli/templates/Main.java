import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Scanner;

public class Main {
    interface Go {
        void to(int next, int cost);
    }

    interface Moves {
        /** Calls {@code go.to(next, cost)} for each move out of a state, with a cost of 0 or 1. */
        void from(int state, Go go);
    }

    /**
     * 0-1 BFS: the least cost from the source to each of the states 0 to {@code states - 1}, or -1
     * if there is no way, in O(states + moves).
     */
    static int[] bfs01(int states, int source, Moves moves) {
        int[] distance = new int[states];
        Arrays.fill(distance, -1);
        distance[source] = 0;
        ArrayDeque<int[]> deque = new ArrayDeque<>();
        deque.add(new int[] {source, 0});
        while (!deque.isEmpty()) {
            int[] entry = deque.removeFirst();
            int state = entry[0], total = entry[1];
            if (distance[state] != total) continue; // A cheaper entry has overtaken this one.
            moves.from(state, (next, cost) -> {
                if (cost != 0 && cost != 1) throw new IllegalArgumentException("a move costs 0 or 1");
                // A "visited" flag would be wrong: a free move may yet improve on a paid one.
                if (distance[next] == -1 || total + cost < distance[next]) {
                    distance[next] = total + cost;
                    if (cost == 0) {
                        deque.addFirst(new int[] {next, total});
                    } else {
                        deque.addLast(new int[] {next, total + 1});
                    }
                }
            });
        }
        return distance;
    }

    /** Baekjoon 13549: from N to K, where a step of one costs 1 and doubling is free. */
    public static void main(String[] args) {
        int states = 100_001;
        Scanner input = new Scanner(System.in);
        int source = input.nextInt(), target = input.nextInt();

        int[] distance = bfs01(states, source, (x, go) -> {
            if (x > 0) go.to(x - 1, 1);
            if (x + 1 < states) go.to(x + 1, 1);
            if (x * 2 < states) go.to(x * 2, 0);
        });
        System.out.println(distance[target]);
    }
}
