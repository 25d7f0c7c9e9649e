use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::formats::text::MAX_COMMENTS;
use crate::life::{Bitmap, Size, parse_rule_and_grid};

const FORMATS: [Format; 6] =
    [Format::Rle, Format::Macrocell, Format::Plaintext, Format::Life106, Format::Json, Format::Pbm];

fn reopened(format: Format, header: &Header, cells: Bitmap) -> Pattern {
    let (outcome, bytes) = written(format, header, Cells::from(&cells));
    outcome.unwrap();
    read_bytes(bytes).unwrap()
}

fn dot() -> Bitmap {
    Bitmap::from_fn(Rect::new(0, 0, 1, 1), |_| true)
}

fn note() -> impl Strategy<Value = String> {
    let traps = ["x = 1, y = 1", "#CXRLE Pos=9,9", "r B2/S", "Name: no", "[M2]", "#Life 1.06", "3o!", "[code]", "é"];
    prop_oneof![select(traps.to_vec()).prop_map(String::from), "[!-~][ -~]{0,20}[!-~]"]
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_format_keeps_all_that_it_can_hold(
        (width, height, x, y) in (1..400_i64, 1..12_i64, -999..999_i64, -999..999_i64),
        (density, seed) in (select(vec![0.0, 0.01, 0.5, 0.995, 1.0]), any::<u64>()),
        rule in select(vec!["Life", "B2-a/S12:T401,13", "B0/S4V:K400*,12", "MAPFml5Zg:T0,20", "Life:P400,12"]),
        generation in prop_oneof![Just(0), 0..=1_u64 << 63],
        (name, author, comments) in (option::of(note()), option::of(note()), vec(note(), 0..3)),
    ) {
        let (rule, grid) = parse_rule_and_grid(rule).unwrap();
        let notes = Notes { name, author, comments };
        let header = Header { rule: rule.clone(), grid: grid.or(Some(Grid::OPEN)), generation, notes };
        let size = Size::new(width, height);
        let area = if grid.is_some() { size.centred() } else { size.at(Point::new(x, y)) };
        let cells = Soup::new(density, seed).bitmap(area);
        let live: Vec<Point> = cells.live_cells().collect();
        for format in FORMATS {
            let mut pattern = reopened(format, &header, cells.clone());
            let found = live_cells(&mut pattern).unwrap();
            let is_whole = (pattern.header.rule, pattern.header.grid.or(Some(Grid::OPEN))) == (rule.clone(), header.grid);
            let is_all = is_whole && found == live && (pattern.header.generation, &pattern.header.notes) == (generation, &header.notes);
            prop_assert_eq!(format.loss(&header, cells.summary()).is_none(), is_all);
            prop_assert_eq!(shape(&found), shape(&live));
            match format {
                Format::Rle | Format::Pbm | Format::Macrocell => {
                    prop_assert_eq!((pattern.header.generation, &pattern.header.notes), (generation, &header.notes));
                    prop_assert_eq!(&found, &live);
                }
                Format::Plaintext => prop_assert_eq!(&pattern.header.notes, &header.notes),
                Format::Life106 => prop_assert_eq!(&found, &live),
                Format::Json => prop_assert!(!is_whole || found == live),
            }
        }
    }
}

#[test]
fn files_longer_than_the_reading_window_survive() {
    let cells = Soup::new(0.4, 7).bitmap(Size::new(2100, 1100).centred());
    for format in FORMATS {
        let mut pattern = reopened(format, &Header::default(), cells.clone());
        let found = pattern.cells.collect_within(u64::MAX).unwrap().unwrap();
        let offset = cells.area().corner() - pattern.extent.unwrap().corner();
        assert!(found.moved(offset) == Cells::from(&cells), "{format:?}");
    }
}

#[test]
fn notes_cannot_break_out_of_their_comments() {
    let hostile = format!("a\n#CXRLE Pos=5,5\r#r B2/S\u{2028}x = 9, y = 9\n9o!\x1b[2J{}", "o".repeat(30_000));
    let notes = Notes { name: Some(hostile.clone()), author: Some(hostile.clone()), comments: vec![hostile] };
    let header = Header { notes, ..Header::default() };
    for format in FORMATS {
        let mut pattern = reopened(format, &header, dot());
        assert_eq!((live_cells(&mut pattern).unwrap(), pattern.header.rule), (vec![Point::ZERO], Rule::life()));
        let (outcome, bytes) = written(format, &header, Cells::default());
        outcome.unwrap();
        assert!(bytes.split(|&byte| byte == b'\n').all(|line| line.len() < 20_000));
    }
}

#[test]
fn a_long_comment_keeps_every_word_whole() {
    let words = |comments: &[String]| comments.join(" ").split(' ').map(str::to_owned).collect::<Vec<_>>();
    let labels = "LABEL 100 200 8 \"é\" ".repeat(3000);
    for comment in [format!("[[ {labels}]]"), format!("[[ PASTE {}! 0 0 {labels}]]", "12b3o$é".repeat(9000))] {
        let header = Header { notes: Notes { comments: vec![comment], ..Notes::default() }, ..Header::default() };
        for format in [Format::Rle, Format::Pbm, Format::Plaintext, Format::Macrocell] {
            let notes = reopened(format, &header, dot()).header.notes;
            assert!(words(&notes.comments) == words(&header.notes.comments), "{format:?}");
        }
    }
}

#[test]
fn the_most_comments_that_can_be_read_can_be_saved_and_read_again() {
    let line = format!("#{}\n", "a".repeat(4090));
    let header = read_text(&format!("{}o!", line.repeat(MAX_COMMENTS / 4098))).unwrap().header;
    for format in [Format::Rle, Format::Pbm, Format::Plaintext, Format::Macrocell] {
        assert_eq!(reopened(format, &header, dot()).header.notes, header.notes);
    }
}

#[test]
fn a_vast_pattern_is_small_in_the_formats_that_can_hold_it_and_refused_by_the_rest() {
    let far = crate::life::MAX_COORDINATE;
    let live = [(-far, -far), (far, -far), (0, -1), (1, 0), (-77, 1 << 40), (far, far)].map(|(x, y)| Point::new(x, y));
    for format in FORMATS {
        let (outcome, bytes) = written(format, &Header::default(), Cells::from_iter(live));
        match outcome {
            Ok(()) => {
                assert!(bytes.len() < 9000, "{format:?}");
                assert_eq!(live_cells(&mut read_bytes(bytes).unwrap()).unwrap(), live, "{format:?}");
            }
            Err(error) => {
                assert!(matches!(format, Format::Plaintext | Format::Json | Format::Pbm) && bytes.is_empty());
                assert!(error.to_string().contains("use .rle or .mc"));
            }
        }
    }
}
