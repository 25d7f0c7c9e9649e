mod forum;
mod pictures;
mod reading;
mod refusals;
mod released;
mod round_trips;
mod rule_files;
mod states;

use std::io::{Cursor, Write};

use super::pattern::{Format, Header, Notes, Pattern, Snapshot};
use super::pattern_rule::Reading;
use super::rules::Rulebook;
use super::*;
use crate::error::Result;
use crate::life::{Cells, Grid, Point, Rect, Rule, Soup};
use crate::platform::Block;

pub use rule_files::random_table;

fn read_bytes(bytes: impl AsRef<[u8]>) -> Result<Pattern> {
    read(Box::new(Cursor::new(bytes.as_ref().to_vec())), None, &Reading { flattens: true, ..Reading::default() })
}

fn read_text(text: &str) -> Result<Pattern> {
    read_bytes(text)
}

/// Writes some cells in a format, and returns the outcome with whatever bytes were written.
fn written(format: Format, header: &Header, mut cells: Cells) -> (Result<()>, Vec<u8>) {
    let mut bytes = Vec::new();
    let outcome = write(format, Snapshot { header, summary: cells.summary(), cells: &mut cells }, &mut bytes).block();
    (outcome, bytes)
}

pub fn zipped(members: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in members {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn live_cells(pattern: &mut Pattern) -> Result<Vec<Point>> {
    let mut live: Vec<Point> = pattern.cells.collect_within(u64::MAX)?.unwrap().live().live_cells().collect();
    live.sort();
    Ok(live)
}

/// The cells, moved so that the first is at (0, 0).
fn shape(live: &[Point]) -> Vec<Point> {
    live.iter().map(|&at| at - live[0]).collect()
}

fn gzipped(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// The same glider in every format, and as people save, type and paste it.
const GLIDERS: &[&str] = &[
    "#N Glider\n#C A comment\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n",
    "bo$2bo$3o!",
    "bo\n$2bo$3o",
    "X = 3, Y = 3, RULE = B3/S23\nBO$2BO$3O!",
    "x=1,y=1\n.A$2.A$\n#C among the cells\n3A!found by 3 people",
    "x = 3, y = 3, rule = B3 / S23 bo$2bo$3o!",
    "x = 3, y = 3,\nrule = Conway's Life\nbx$2by$2oz3$!",
    "#N Glider #C no line breaks x = 3, y = 3, rule = B3/S23 bo$2b o$3o!",
    "My glider, at last!\n\n[code]x = 3, y = 3, rule = Life\nbo$2bo$3o![/code]\nEnjoy",
    "Code: Select all x = 3, y = 3\nbo$2bo$3o!",
    "```rle\nx = 3, y = 3\nbo$2bo$3o\n```\nbox",
    "<pre>x = 3, y = 3, rule = B3/S23<br>bo$2bo$<br />3o!</pre>",
    "> x\u{a0}=\u{a0}3, y = 3\n> bo$2bo\u{200b}\n> $3o!",
    "P4 glider\nx = 3, y = 3, rule = LifeHistory\nBA$2DC$AEA2B!",
    "x = 3, y = 3, rule = LifeSuper\n.pA$2.G$3A!",
    "!Name: Glider\n!at x = 3, y = 4!\n.O\n..O\nOOO\n",
    "A glider\n\n    .*.\n    ..*\n    ***\n\nfrom my notes\n",
    ". o .\n. . o\no o o",
    "#Life 1.05\n#D A glider\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#P 5 5\n.*\n..*\n***\n",
    "#life 1.06\n1 1\n0 −1\n1\t0\n-1 1\n0 1\n",
    "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 1 0 0\n",
    "[M2]\n#R LifeHistory\n1 2 1 0 0\n1 0 0 3 0\n1 1 5 0 0\n1 1 0 0 0\n2 1 2 3 4\n",
    "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#SPEED 20\n#L .A$..A$\n#L 3A\n",
    "xq4_456\n",
    "https://catagolue.hatsya.com/object/xq4_456/b3s23\n",
    "[[0,1,0],[0,0,1],[1,1,1]]",
    "int[][] board = {\n  {0, 1, 0}, // top\n  {0, 0, 1},\n  {1, 1, 1},\n};",
    "np.array([[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]])",
    "{\n \"board\": [[false, true, false], [false, false, true], [true, true, true]]\n}",
    "0,1,0\n0,0,1\n1,1,1\n",
    "sep=;\na;b;c\n0,0;1,0;0,0;\n\"0\";\"0\";\"1\";\n1;1;1;\n;;;\n",
    "0,1,2\nFALSE,TRUE,FALSE\n0,0,1\n1,1,1",
    "0\t1\t0\n0\t0\t1\n1\t1\t1",
    "Glider\n0  1 0\n\n0 0 1\n1 1 1",
    "010\n001\n111",
    "rule=Life; h=-1, y = 3, x = 3, v=0\nbw$2bp$3o!",
    "Bob\nx = 3, y = 3\nbo$2bo$3o!",
    "# A glider\n.#.\n..#\n###\n",
    "######\n# A glider\n.O.\n..O\nOOO\n",
    "\t1\t\n\t\t1\n1\t1\t1\n",
    ",,\n,1,\n,,1\n1,1,1\n",
    ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1\n",
    "\"\",a,b,c\ntop,0,1,0\nmiddle,0,0,1\nbottom,1,1,1\n",
    "| 0 | 1 | 0 |\n| 0 | 0 | 1 |\n| 1 | 1 | 1 |",
    "[0, 1, 0],\n[0, 0, 1],\n[1, 1, 1]",
    "P1\n# by hand\n3 3\n0 1 0 0\n01111\n",
];

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
