//! What earlier releases wrote still opens, whole.

use std::path::Path;

use super::*;
use crate::files::open;

fn fixture(release: &str, name: &str) -> Pattern {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(release).join(name);
    open(path.as_os_str(), &Reading::default()).unwrap()
}

#[test]
fn every_format_of_8dd6e1e() {
    let cells = [(-3, 2), (1, 2), (-2, 3), (0, 3), (-4, 4), (-3, 4), (-2, 4), (0, 4), (1, 4), (2, 4)];
    let cells = cells.map(|(x, y)| Point::new(x, y));
    let comments = ["First line", " [code] x = 1, y = 1 <br>"].map(String::from).to_vec();
    let notes = Notes { name: Some("Two gliders".into()), author: Some("Zoë".into()), comments };
    for (extension, zipped) in
        ["rle", "pbm", "cells", "lif", "json"].into_iter().flat_map(|kind| [(kind, ""), (kind, ".gz")])
    {
        let mut pattern = fixture("8dd6e1e", &format!("board.{extension}{zipped}"));
        let (live, header) = (live_cells(&mut pattern).unwrap(), &pattern.header);
        assert!(pattern.warnings.is_empty() && pattern.rewritable_as.is_some(), "{extension}");
        match extension {
            "cells" => assert_eq!((shape(&live), &header.notes), (shape(&cells), &notes)),
            "lif" | "json" => assert_eq!(live, cells),
            _ => {
                assert_eq!(format!("{}{}", header.rule, header.grid.unwrap()), "B36/S23:T20,12");
                assert_eq!((&live[..], header.generation, &header.notes), (&cells[..], 7, &notes));
            }
        }
    }
}

#[test]
fn a_glider_that_8dd6e1e_flew_past_its_own_limit() {
    assert_eq!(fixture("8dd6e1e", "far.rle").extent, Some(Rect::new(1_000_000_000_000_090, 100, 3, 3)));
}

#[test]
fn gzip_that_8dd6e1e_padded_with_empty_members() {
    let padding = flate2::GzBuilder::new().extra(vec![0; 40_000]).write(Vec::new(), flate2::Compression::none());
    let bytes = [gzipped("O.\n"), padding.finish().unwrap(), gzipped(".O\n")].concat();
    assert_eq!(read_bytes(bytes).unwrap().extent, Some(Rect::new(0, 0, 2, 2)));
}

#[test]
fn every_format_and_rule_family_of_af610be() {
    assert_three_cells(
        "af610be",
        &[
            ("life", "rle mc pbm mc.gz", "B36/S23:T20,12", [1, 1, 1]),
            ("generations", "rle mc rle.gz", "345/2/40", [1, 2, 39]),
            ("history", "rle mc", "LifeHistory", [1, 4, 6]),
            ("range", "rle mc", "R5,C0,M1,S34..58,B34..45,NM", [1, 1, 1]),
            ("embedded", "rle mc", "Turn:K20,12*", [1, 2, 1]),
            ("numbered", "rle mc pbm", "110", [1, 1, 1]),
        ],
    );
}

#[test]
fn every_new_rule_notation_of_e6c9bd7() {
    assert_three_cells(
        "e6c9bd7",
        &[
            ("alternating", "rle mc", "B3/S23|B36/S125", [1, 1, 1]),
            ("custom", "rle pbm", "R2,C2,S2-3,B3,N@891891", [1, 1, 1]),
            ("gaussian", "rle mc", "R2,C3,S20-40,B22-30,NG", [1, 2, 1]),
            ("hexagonal", "rle mc", "MAPFAMgWAhkQIACaIAggAgAgA", [1, 1, 1]),
            ("von-neumann", "rle mc", "JvN29", [9, 25, 13]),
            ("weighted", "rle mc", "B2ei3inqy4c/S2-cn3-e4cny", [1, 1, 1]),
        ],
    );
}

/// Each file is of the same three cells at generation 7, with the same notes.
fn assert_three_cells(release: &str, files: &[(&str, &str, &str, [u8; 3])]) {
    let notes = Notes { name: Some("Three".into()), author: Some("Zoë".into()), comments: vec!["A note".into()] };
    for &(stem, extensions, rule, states) in files {
        for name in extensions.split(' ').map(|extension| format!("{stem}.{extension}")) {
            let mut pattern = fixture(release, &name);
            let cells = pattern.cells.collect_within(u64::MAX).unwrap().unwrap();
            let header = &pattern.header;
            let read = format!("{}{}", header.rule, header.grid.unwrap_or(Grid::OPEN));
            assert_eq!((&*read, header.generation, &header.notes), (rule, 7, &notes), "{name}");
            assert_eq!(cells, Cells::from_matrix(Point::new(-3, 2), &[states.to_vec()]), "{name}");
            assert!(pattern.warnings.is_empty() && pattern.rewritable_as.is_some(), "{name}");
        }
    }
}
