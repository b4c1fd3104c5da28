//! What a picture shows.

use std::io::Cursor;

use bfs01::{Board, Cell, Grid, GridPayFor, Hex, Mask, Path, Query, Step, Wrap};
use bfs01_io::map::{MapReader, Picture};

use crate::{read, with_costs};

struct Image {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Image {
    fn of(picture: Picture<'_>) -> Self {
        let mut png = png::Decoder::new(Cursor::new(picture.to_png())).read_info().unwrap();
        let mut bytes = vec![0; png.output_buffer_size().unwrap()];
        let frame = png.next_frame(&mut bytes).unwrap();
        Self {
            width: frame.width as usize,
            height: frame.height as usize,
            pixels: bytes.as_chunks().0.to_vec(),
        }
    }

    /// The pixel at a position given as shares of the width and the height.
    fn at(&self, x: f64, y: f64) -> [u8; 3] {
        self.pixels
            [(y * self.height as f64) as usize * self.width + (x * self.width as f64) as usize]
    }

    /// The pixel at a position given in cells of the largest size, 48 pixels.
    fn in_cells(&self, x: f64, y: f64) -> [u8; 3] {
        self.pixels[(y * 48.0) as usize * self.width + (x * 48.0) as usize]
    }

    fn count(&self, wanted: fn([u8; 3]) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| wanted(pixel)).count()
    }
}

const FLOOR: [u8; 3] = [248, 246, 240];
const WHITE: [u8; 3] = [255; 3];
const BLACK: [u8; 3] = [17, 19, 24];

fn route(grid: &Grid, from: (usize, usize), to: (usize, usize)) -> Path<Cell> {
    grid.path(&Query::between(from, to)).unwrap().unwrap()
}

/// The picture of a drawn map with its path from `S` to `G`.
fn solved(reader: &MapReader, drawing: &str) -> Image {
    let map = read(reader, drawing);
    let path = map.grid().path(&Query::between(map.starts()[0], map.goals()[0])).unwrap().unwrap();
    Image::of(Picture::new(map.grid()).path(&path))
}

fn is_red([red, green, blue]: [u8; 3]) -> bool {
    red > 200 && green < 100 && blue < 80
}

fn is_yellow([red, green, blue]: [u8; 3]) -> bool {
    red > 240 && green > 190 && blue < 100
}

fn lightness([red, green, blue]: [u8; 3]) -> u32 {
    299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue)
}

#[test]
fn a_small_map_is_enlarged_and_shows_its_path_and_what_it_paid() {
    let grid = read(&with_costs(&["@=blocked"]), "..#..\n.@#..\n").into_grid();
    let path = grid.path(&Query::between((0, 0), (0, 4))).unwrap().unwrap();
    let image = Image::of(Picture::new(&grid).path(&path));
    assert_eq!((image.width, image.height), (240, 96));
    assert!(is_red(image.at(0.3, 0.25)));
    assert!(is_yellow(image.at(0.5, 0.1)));
    let [free, blocked, wall] = [0.1, 0.3, 0.5].map(|x| lightness(image.at(x, 0.75)));
    assert!(free > wall && wall > blocked);
}

#[test]
fn the_heat_map_darkens_steadily_with_distance() {
    let grid = Grid::new(&[1, 20], &[2_u8; 20]).unwrap();
    let distances = grid.distances(&Query::new().source((0, 0))).unwrap();
    let image = Image::of(Picture::new(&grid).distances(&distances));
    let shades = (0..20).map(|col| lightness(image.at((f64::from(col) + 0.5) / 20.0, 0.5)));
    assert!(shades.is_sorted_by(|near, far| near > far));
}

#[test]
fn a_path_stays_visible_on_a_map_that_is_shrunk() {
    let grid = Grid::new(&[1500, 1500], &vec![false; 1500 * 1500]).unwrap();
    let path = grid.path(&Query::between((0, 750), (1499, 750))).unwrap().unwrap();
    let image = Image::of(Picture::new(&grid).path(&path).longest_side(300));
    assert_eq!((image.width, image.height), (300, 300));
    assert!(image.pixels.chunks(300).skip(10).take(280).all(|row| row.iter().copied().any(is_red)));
}

#[test]
fn any_shape_fits_the_longest_side() {
    for shape in [&[1, 1][..], &[1, 9000], &[9000, 2], &[5, 7, 3], &[1000, 2, 2], &[2, 300, 1]] {
        let grid = Grid::new(shape, &vec![true; shape.iter().product()]).unwrap();
        let path =
            grid.path(&Query::between(grid.cell(0), grid.cell(grid.len() - 1))).unwrap().unwrap();
        let image = Image::of(Picture::new(&grid).path(&path).longest_side(128));
        assert!(
            image.width.max(image.height) <= 128 && image.width.min(image.height) >= 24,
            "{shape:?}"
        );
    }
}

#[test]
fn pixels_are_those_of_the_png() {
    let grid = read(&MapReader::new(), "..#\n#..\n").into_grid();
    let (image, pixels) =
        (Image::of(Picture::new(&grid)), Picture::new(&grid).to_pixels().unwrap());
    assert_eq!((pixels.width(), pixels.height()), (144, 96));
    assert_eq!(pixels.into_rgb(), image.pixels.as_flattened());
}

#[test]
fn hexes_touch_exactly_the_cells_that_are_their_neighbours() {
    for &layout in Hex::ALL {
        let blot = |at: usize| {
            let blocked: Vec<_> = (0..20).map(|cell| cell == at).collect();
            let grid = Grid::builder(&[4, 5]).hex(layout).build_blocked(&[0_u8; 20], &blocked);
            let image = Image::of(Picture::new(&grid.unwrap()));
            let black = (0..image.pixels.len()).filter(|&i| image.pixels[i] == BLACK);
            black.map(|i| [(i % image.width) as f64, (i / image.width) as f64]).collect::<Vec<_>>()
        };
        let middles: Vec<_> = (0..20)
            .map(|cell| {
                let blot = blot(cell);
                let [x, y] =
                    [0, 1].map(|i| blot.iter().map(|at| at[i]).sum::<f64>() / blot.len() as f64);
                // A hexagon 46 wide inside its outline; a square of that area would reach out to 30.
                let reach = blot.iter().map(|at| (at[0] - x).hypot(at[1] - y)).fold(0.0, f64::max);
                assert!(
                    (1780..1900).contains(&blot.len()) && (25.0..27.5).contains(&reach),
                    "{layout:?}"
                );
                (x, y)
            })
            .collect();
        let grid = Grid::builder(&[4, 5]).hex(layout).build(&[1_u8; 20]).unwrap();
        for (a, from) in middles.iter().enumerate() {
            let steps = grid.distances(&Query::new().source(grid.cell(a))).unwrap();
            for (b, to) in middles.iter().enumerate() {
                let touch = ((from.0 - to.0).hypot(from.1 - to.1) - 48.0).abs() < 1.0;
                assert_eq!(touch, steps.get(b) == Some(1), "{layout:?}: {a} and {b}");
            }
        }
    }
}

#[test]
fn hexes_of_any_shape_fit_the_longest_side() {
    for (layout, shape) in Hex::ALL.iter().flat_map(|&layout| {
        [[1, 1], [1, 900], [900, 2], [128, 128], [40, 31]].map(|shape| (layout, shape))
    }) {
        let grid =
            Grid::builder(&shape).hex(layout).build(&vec![0_u8; shape[0] * shape[1]]).unwrap();
        let image = Image::of(Picture::new(&grid).longest_side(128));
        assert!(image.width.max(image.height) <= 128, "{layout:?} {shape:?}");
        assert!(image.pixels.contains(&FLOOR), "{layout:?} {shape:?}");
    }
}

#[test]
fn the_ends_show_without_a_path() {
    let map = read(&with_costs(&["#=blocked"]), "S.#.G\n");
    let goals = [map.goals()[0], (0, 5).into(), (7, 0).into()];
    let image = Image::of(Picture::new(map.grid()).ends(map.starts(), &goals));
    let middles = [0.5, 1.5, 3.5, 4.5].map(|x| image.in_cells(x, 0.5));
    assert_eq!(middles, [WHITE, FLOOR, FLOOR, BLACK]);
}

#[test]
fn paths_that_share_cells_all_show() {
    let grid = Grid::new(&[1, 5], &[0_u8; 5]).unwrap();
    let paths = [(0, 4), (4, 0), (1, 3)].map(|(from, to)| route(&grid, (0, from), (0, to)));
    let image = Image::of(Picture::new(&grid).paths(&paths));
    let across: Vec<_> = (0..48).map(|y| image.pixels[y * image.width + 120]).collect();
    for color in [[222, 60, 22], [0, 92, 204], [0, 150, 105]] {
        assert!(across.iter().filter(|&&pixel| pixel == color).count() >= 4, "{color:?}");
    }
}

#[test]
fn a_floor_that_costs_one_is_light_and_unmarked() {
    let plain = solved(&with_costs(&[".=1", "#=blocked"]), "S.....\n####..\nG.....\n");
    assert_eq!((plain.in_cells(5.5, 1.5), plain.count(is_yellow)), (FLOOR, 0));
    let walled = solved(&with_costs(&[".=1", "#=5"]), "S..#..G\n...#...\n");
    let marked = [1.5, 2.5, 3.5, 4.5].map(|x| is_yellow(walled.in_cells(x, 0.2)));
    assert_eq!((walled.in_cells(1.5, 1.5), marked), (FLOOR, [false, false, true, false]));
    let solid = solved(&MapReader::new(), "S##########G\n");
    assert!(is_yellow(solid.in_cells(5.5, 0.2)), "these are walls");
}

#[test]
fn a_step_that_wraps_runs_off_the_edges() {
    let image = solved(&MapReader::new().wrap(Wrap::Cols), ".S#####G.\n");
    let red = [0.02, 3.5, 4.5, 8.98].map(|x| is_red(image.in_cells(x, 0.5)));
    assert_eq!(red, [true, false, false, true]);
}

#[test]
fn a_jump_is_a_dotted_arc() {
    let reader = MapReader::new().moves([((0, 4), 1)]);
    let image = solved(&reader, "S.......G\n.........\n.........\n");
    assert_eq!(image.in_cells(2.5, 0.5), FLOOR, "no line joins the ends");
    assert!(is_red(image.in_cells(4.5, 0.5)), "the landing shows");
    let has_red = |x| (0..image.height).any(|y| is_red(image.pixels[y * image.width + x]));
    let dots = (48..192).filter(|&x| has_red(x) && !has_red(x - 1)).count();
    assert!(dots >= 5, "{dots}");
    assert_eq!(image.count(is_yellow), 0, "every move costs the same");
}

#[test]
fn a_turn_is_marked_at_its_corner() {
    let image = solved(&with_costs(&["#=blocked"]).turn_cost(3), "S..\n##.\n##G\n");
    assert!(is_yellow(image.in_cells(2.8, 0.2)) && !is_yellow(image.in_cells(2.8, 1.5)));
}

#[test]
fn arrows_point_their_way_and_the_one_that_is_crossed_is_marked() {
    let grid = read(&MapReader::new().pay_for(GridPayFor::Arrows), "><v^\n").into_grid();
    let image = Image::of(Picture::new(&grid));
    for (col, (dx, dy)) in (0..).zip([(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)]) {
        let [ahead, behind] = [0.12, -0.12].map(|on| {
            image.in_cells(f64::from(col) + 0.5 + on * dx + 0.11 * dy, 0.5 + on * dy + 0.11 * dx)
        });
        assert!(ahead == BLACK && lightness(behind) > 200_000, "{col}");
    }
    let image = Image::of(Picture::new(&grid).path(&route(&grid, (0, 0), (0, 2))));
    assert!(is_yellow(image.in_cells(1.8, 0.2)) && !is_yellow(image.in_cells(2.8, 0.2)));
}

#[test]
fn a_board_shows_its_masks_with_its_layers_as_one_or_apart() {
    // The key lies at column 1, a door at 3, mud at 4 and a wall at 6.
    let only = |cols: &[usize]| Mask::from_fn(7, |col| cols.contains(&col)).unwrap();
    let steps = [
        Step::new((0, 1), 0).entering(only(&[0, 1, 2, 5])),
        Step::new((0, 1), 5).entering(only(&[4])),
        Step::new((0, 1), 0).entering(only(&[3])).in_layer(1),
        Step::new((0, 0), 0).leaving(only(&[1])).onto_layer(1),
    ];
    let board = Board::builder(&[1, 7]).layers(2).build(steps).unwrap();
    let path = board.path(&Query::between((0, 0, 0), (1, 0, 5))).unwrap().unwrap();
    let image = Image::of(Picture::board(&board).path(&path));
    assert_eq!((image.width, image.height), (7 * 48, 48));
    assert!(is_red(image.in_cells(3.5, 0.5)) && is_yellow(image.in_cells(4.5, 0.2)));
    let shades = [2.5, 3.5, 4.5, 6.5].map(|x| lightness(image.in_cells(x, 0.02)));
    assert!(shades.is_sorted_by(|a, b| a > b), "{shades:?}");

    let distances = board.distances(&Query::new().source((0, 0, 0))).unwrap();
    let heat = Image::of(Picture::board(&board).distances(&distances));
    assert_eq!(heat.in_cells(5.5, 0.5), [0x4c, 0x3a, 0x92], "only layer 1 gets this far");

    let apart = Image::of(Picture::board(&board).layers_apart(true));
    assert_eq!([0.25, 0.75].map(|x| apart.at(x, 0.5)), [BLACK, FLOOR]);
}
