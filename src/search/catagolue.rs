//! Catagolue's soups: 256 cells from the SHA-256 of a seed, and their images under a symmetry.

use std::str::FromStr;

use sha2::{Digest, Sha256};

use crate::life::Point;
use crate::platform::SystemTime;

const NAMES: [&str; 20] = [
    "C1", "8x32", "4x64", "2x128", "1x256", "C2_1", "C2_2", "C2_4", "C4_1", "C4_4", "D2_+1", "D2_+2", "D2_x", "D4_+1",
    "D4_+2", "D4_+4", "D4_x1", "D4_x4", "D8_1", "D8_4",
];

/// Makes a root for seeds that no earlier search has used.
pub fn new_root() -> String {
    format!("k_{:x}", SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoupShape(pub &'static str);

impl FromStr for SoupShape {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let bare = |name: &str| name.trim().replace('_', "").to_lowercase();
        // Catagolue's GPU searches write G for C and H for D, and have the same soups.
        let wanted = bare(text).replacen('g', "c", 1).replacen('h', "d", 1);
        let found = NAMES.into_iter().find(|name| bare(name) == wanted);
        found.map(Self).ok_or_else(|| format!("Catagolue's symmetries are {}", NAMES.join(", ")))
    }
}

impl SoupShape {
    /// Lists the live cells of the soup with a seed. Some cells may come twice.
    pub fn cells(self, seed: &str) -> Vec<Point> {
        let name = self.0;
        // Only a name such as 8x32 has a number on each side of its x.
        let sides = name.split_once('x').filter(|_| name.starts_with(char::is_numeric));
        let width: i64 = sides.and_then(|(_, width)| width.parse().ok()).unwrap_or(16);
        let digest = Sha256::digest(seed);
        let bits = (0..256).filter(|&bit| digest[bit as usize / 8] << (bit % 8) & 0x80 != 0);
        let square: Vec<Point> = bits.map(|bit| Point::new(bit % width, bit / width)).collect();
        // The last digit says whether each mirror lies along cells or between them.
        let [gap_across, gap_down] = match name {
            "D2_+2" => [0, 1],
            _ if name.ends_with('2') => [1, 0],
            _ if name.ends_with('4') => [1, 1],
            _ => [0, 0],
        };
        let image =
            |cells: &[Point], map: &dyn Fn(Point) -> Point| -> Vec<Point> { cells.iter().map(|&at| map(at)).collect() };
        let flipped = |cells: &[Point]| image(cells, &|at| Point::new(at.x, -gap_down - at.y));
        let mirrored = |cells: &[Point]| image(cells, &|at| Point::new(-gap_across - at.x, at.y));
        let transposed = |cells: &[Point]| image(cells, &|at| Point::new(at.y, at.x));
        let with_half_turn = |cells: Vec<Point>| [flipped(&mirrored(&cells)), cells].concat();
        let diagonal = |is_upper: bool| {
            let half: Vec<Point> =
                square.iter().copied().filter(|at| at.x == at.y || (at.x > at.y) == is_upper).collect();
            [transposed(&half), half].concat()
        };
        match name.trim_end_matches(char::is_numeric) {
            "C2_" if name == "C2_2" && !seed.starts_with("l_") => with_half_turn(transposed(&square)),
            "C2_" => with_half_turn(square),
            "C4_" => with_half_turn([flipped(&transposed(&square)), square].concat()),
            "D2_+" => [flipped(&square), square].concat(),
            "D4_+" => with_half_turn([flipped(&square), square].concat()),
            "D2_x" => diagonal(true),
            "D8_" => with_half_turn([flipped(&diagonal(true)), diagonal(true)].concat()),
            "D4_x" => with_half_turn([flipped(&diagonal(false)), diagonal(true)].concat()),
            _ => square,
        }
    }
}
