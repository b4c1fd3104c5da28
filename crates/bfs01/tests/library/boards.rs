//! Boards with known answers, and what they refuse.

use std::iter::repeat_n;

use bfs01::{Board, Cell, Claim, Error, Mask, Path, Query, Step, Verbs, Wrap};

fn mask(cells: &str) -> Mask {
    Mask::from_fn(cells.len(), |cell| cells.as_bytes()[cell] == b'1').unwrap()
}

/// A corridor with a key at its left end, and a door in column 3 that costs 1 without it.
fn key_and_door() -> Board {
    let walk = [(0, 1), (0, -1)].into_iter().flat_map(|by| {
        let door = Step::new(by, 1).in_layer(0);
        [Step::new(by, 0).entering(mask("11101")), Step::new(by, 0).in_layer(1), door]
    });
    let take = Step::new((0, 0), 0).leaving(mask("10000")).onto_layer(1);
    Board::builder(&[1, 5]).layers(2).build(walk.chain([take])).unwrap()
}

fn to_the_far_end() -> Query<Cell> {
    Query::between((0, 0, 1).into(), (0, 4).into())
}

#[test]
fn a_change_of_layer_on_the_spot_is_no_step() {
    let path = key_and_door().path(&to_the_far_end()).unwrap().unwrap();
    assert_eq!((path.cost(), path.steps(), path.moves()), (0, 5, 6));
    assert_eq!(path.nodes()[1..3], [(0, 0, 0), (1, 0, 0)]);
    assert_eq!(path.clone().map(Cell::col).steps(), 5);
}

#[test]
fn a_stored_path_keeps_its_steps_and_verify_counts_them() {
    let (board, query) = (key_and_door(), to_the_far_end());
    let path = board.path(&query).unwrap().unwrap();
    let stored = Path::from_steps(0, path.nodes().to_vec(), &[0; 6]).unwrap();
    assert_eq!(stored.clone().with_steps(5).unwrap(), path);
    let wrong = board.verify(&query.any_path(), Claim::Path(Some(&stored))).unwrap_err();
    assert_eq!(wrong.to_string(), "verification failed: the path counts 6 steps, but takes 5");
    assert!(stored.with_steps(7).is_err());
}

#[test]
fn a_bare_cell_is_in_every_layer() {
    let board = key_and_door();
    let distances = board.distances(&Query::new().source((0, 4))).unwrap();
    assert_eq!(distances.shape(), [2, 1, 5]);
    assert_eq!((distances.at((0, 0, 0)), distances.at((1, 0, 0))), (Some(1), Some(0)));
    let nearest = board.nearest(&Query::new().source((0, 4)).source_mask(mask("10000")));
    assert_eq!(nearest.unwrap(), [1, 1, 1, 0, 0, 0, 0, 0, 0, 0]);
    let free = board.reach(&Query::new().source((0, 4).into()).max_cost(0)).unwrap();
    assert_eq!(free.count(), 6);
}

#[test]
fn the_longest_offsets_wrap_or_fall_off() {
    let steps = [Step::new((i32::MIN, i32::MAX), 1)];
    let query = Query::between((0, 0), (1, 2));
    assert_eq!(Board::new(&[3, 5], steps.clone()).unwrap().cost(&query).unwrap(), None);
    let torus = Board::builder(&[3, 5]).wrap(Wrap::Both).build(steps).unwrap();
    assert_eq!(torus.cost(&query).unwrap(), Some(1));
}

#[test]
fn a_board_may_have_the_most_layers() {
    let last = Board::MAX_LAYERS - 1;
    let stairs = (0..last).map(|layer| Step::new((0, 0), 1).in_layer(layer).onto_layer(layer + 1));
    let tower = Board::builder(&[1, 1]).layers(Board::MAX_LAYERS).build(stairs).unwrap();
    let path = tower.path(&Query::between((0, 0, 0), (last, 0, 0))).unwrap().unwrap();
    assert_eq!((path.cost(), path.steps()), (last as u64, 0));
}

#[test]
fn errors_name_their_cause() {
    let right = || Step::new((0, 1), 0);
    let refused = |built: Result<Board, Error>| built.unwrap_err().to_string();
    let layers = |layers| Board::builder(&[2, 3]).layers(layers);
    let cases = [
        (Board::new(&[0, 3], []), "the 0x3 board has no cells"),
        (
            Board::new(&[1, 2, 3], []),
            "a board's shape has 2 axes, not 3; its layers are given apart",
        ),
        (
            layers(1).build([right(), right().entering(mask("1111"))]),
            "step 1: the enter mask has 4 cells, but the 2x3 board has 6",
        ),
        (
            layers(1).build([right().in_layer(1)]),
            "step 0: layer is 1, but the board has only layer 0",
        ),
        (
            layers(3).build([right().onto_layer(3)]),
            "step 0: to_layer is 3, but the board has the layers 0 to 2",
        ),
        (
            layers(2).links([((0, 0), (2, 0, 0), 1)]).build([]),
            "link 0: cell 2,0,0 is outside the 2x3 board of 2 layers",
        ),
        (layers(0).build([]), "a board has at least 1 layer"),
        (layers(usize::MAX).build([]), "too many layers: the most is 65536"),
        (layers(1).build(repeat_n(right(), usize::MAX)), "too many steps: the most is 1048576"),
        (
            Board::builder(&[1 << 15, 1 << 15]).layers(4).build([]),
            "too many states (layers times cells): the most is 4000000000",
        ),
    ];
    for (built, message) in cases {
        assert_eq!(refused(built), message);
    }

    let board = key_and_door();
    let outside = board.cost(&Query::between((0, 0), (1, 0))).unwrap_err();
    assert_eq!(outside.to_string(), "cell 1,0 is outside the 1x5 board of 2 layers");
    let short = board.cost(&Query::new().source((0, 0)).target_mask(mask("11"))).unwrap_err();
    assert_eq!(short.to_string(), "the mask has 2 entries, but the space has 10, or 5 in a layer");
    assert!(board.index((0, 1)).unwrap_err().to_string().ends_with("name one, as in 0,0,1"));
}
