//! What a picture shows.

use std::io::Cursor;

use bfs01::{Grid, Query};
use bfs01_io::map::Picture;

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
