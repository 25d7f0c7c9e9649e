use super::*;
use crate::life::{Edges, Size};

#[test]
fn every_spelling_in_every_encoding_gives_the_same_cells() {
    let glider = shape(&[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].map(|(x, y)| Point::new(x, y)));
    for text in GLIDERS {
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let (windows, old_mac) = (format!("\u{feff}{}", text.replace('\n', "\r\n")), text.replace('\n', "\r"));
        for bytes in [text.as_bytes(), &utf16, windows.as_bytes(), old_mac.as_bytes(), &gzipped(text)] {
            let mut pattern = read_bytes(bytes).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!(shape(&live_cells(&mut pattern).unwrap()), glider, "{text}");
            assert_eq!(pattern.header.rule, Rule::life(), "{text}");
        }
    }
}

#[test]
fn patterns_land_where_golly_puts_them() {
    for (text, corner, positioned) in [
        ("x = 3, y = 1\nb2o!", (1, 0), false),
        ("#CXRLE Pos=-40,17 Gen=5\nx = 3, y = 1, rule = B3/S23:T99,99\n3o!", (-40, 17), true),
        ("x = 5, y = 4, rule = B3/S23:T10,8\n3o!", (-2, -2), false),
        ("x = 5, y = 9, rule = B3/S23:T10,8\n3o!", (-5, -4), false),
        ("x = 0, y = 0, rule = B3/S23:T0,8\n3o!", (0, -4), false),
        ("#Life 1.05\n#P -4 -9\n\n.*", (-3, -8), true),
        ("[M2]\n$.*$\n4 1 0 0 0", (-7, -6), true),
        ("#MCell\n#BOARD 20x20\n#L 5A$$A", (-2, -1), false),
        ("#MCell\n#BOARD 20x20\n#L $..5A$$..A", (0, 0), false),
        ("[[0,0,0],[0,0,1]]", (-1, -1), false),
    ] {
        let pattern = read_text(text).unwrap();
        assert_eq!(pattern.extent.unwrap().corner(), Point::new(corner.0, corner.1), "{text}");
        assert_eq!(pattern.positioned, positioned, "{text}");
    }
}

#[test]
fn a_matrix_is_its_own_board() {
    for bytes in [&b"[[0,0,1],[0,0,0]]"[..], b"001\n000", b"P4 3 2\n\x3f\x1f", b"P4\r\n3 2\r\n\x20\x00"] {
        let mut pattern = read_bytes(bytes).unwrap();
        assert!(pattern.is_matrix);
        assert_eq!(pattern.header.grid, Grid::bounded(Size::new(3, 2), Edges::Dead).ok());
        assert_eq!(live_cells(&mut pattern).unwrap(), [Point::new(1, -1)]);
    }
}

#[test]
fn notes_are_kept_as_printable_text() {
    let pattern =
        read_bytes(b"#N A\x1b[2J\n#O Jos\xc3\xa9\n#C  one\n#r 23/36\nx = 1, y = 1\no!\ntwo\n#r B2/S\n").unwrap();
    let comments = [" one", "two", "r B2/S"].map(String::from).to_vec();
    assert_eq!(pattern.header.notes, Notes { name: Some("A [2J".into()), author: Some("José".into()), comments });
    assert_eq!(pattern.header.rule, "B36/S23".parse().unwrap());
}

#[test]
fn flattening_and_a_missing_end_are_pointed_out() {
    assert!(read_text("x = 1, y = 1, rule = LifeHistory:T9\nC!").unwrap().warnings[0].contains("LifeHistory"));
    assert!(read_text("x = 3, y = 3\nbo$2b").unwrap().warnings[0].contains("cut short"));
}

#[test]
fn solid_patterns_are_not_expanded_until_they_are_read() {
    let mut pattern = read_text(&format!("x = 0, y = 0\n{}!", "b15999999o$".repeat(4000))).unwrap();
    assert_eq!(pattern.cells.outline().map(|area| area.size().cells()).sum::<u64>(), 4000 * 15_999_999);
    assert_eq!(pattern.cells.collect_within(1 << 20).unwrap(), None);
}

#[test]
fn a_stray_byte_may_stand_in_a_comment_and_nowhere_else() {
    let pattern = read_bytes(b"#O Jos\xe9\n3o!").unwrap();
    assert_eq!((pattern.header.notes.author.as_deref(), pattern.rewritable_as), (Some("Jos\u{fffd}"), None));
    assert!(read_bytes(b"x = 3, y = 1\no\xa0o!").err().unwrap().to_string().contains("line 2, column 2: a byte"));
}

#[test]
fn the_header_is_keys_and_values_in_any_order() {
    for header in [
        "x=3, y=1, h=-1, v=0, rule=B36/S23:T9,8",
        "rule = B36/S23:T9,8, y = 1, x = 3",
        "y=1 x=3 colour=red\nrule=HighLife:T9, 8",
    ] {
        let pattern = read_text(&format!("{header}\n3o!")).unwrap();
        assert_eq!(format!("{}{}", pattern.header.rule, pattern.header.grid.unwrap()), "B36/S23:T9,8");
        assert_eq!(pattern.extent, Some(Rect::new(-1, 0, 3, 1)));
    }
}

#[test]
fn a_negative_generation_keeps_its_parity() {
    let pattern = read_text("#CXRLE Gen=-13\n3o!").unwrap();
    assert!(pattern.header.generation == 1 && pattern.warnings[0].contains("-13"));
}

#[test]
fn rows_of_hashes_and_of_blank_cells_are_rows() {
    for (text, height, population) in
        [("###\n#..\n###", 3, 7), ("##\n##", 2, 4), (",,\n1,1,1\n,,", 3, 3), ("0,1\n,\n1,0", 3, 2)]
    {
        let mut pattern = read_text(text).unwrap();
        assert_eq!(pattern.extent.unwrap().height, height, "{text}");
        assert_eq!(live_cells(&mut pattern).unwrap().len(), population, "{text}");
    }
}

#[test]
fn a_second_pattern_is_left_out_with_a_warning() {
    for text in [
        "x = 3, y = 1\n3o!\n",
        "x = 3, y = 1\n3o\n",
        "3o$!\n",
        "!Name: a\nOOO\n",
        "#Life 1.06\n0 0\n1 0\n2 0\n",
        "[M2]\n***$\n4 1 0 0 0\n",
        "#MCell\n#L 3A\n",
        "xp2_7\n",
        "[[1,1,1]]\n",
        "P1 3 1\n111\n",
    ] {
        assert!(read_text(text).unwrap().warnings.iter().all(|warning| !warning.contains("more than one")), "{text}");
        let mut pattern = read_text(&text.repeat(2)).unwrap();
        assert!(pattern.warnings.iter().any(|warning| warning.contains("more than one")), "{text}");
        assert_eq!((live_cells(&mut pattern).unwrap().len(), pattern.rewritable_as), (3, None), "{text}");
    }
    let mut pattern = read_bytes(b"P4 3 1\n\xe0P4 3 1\n\xe0").unwrap();
    assert!(live_cells(&mut pattern).unwrap().len() == 3 && pattern.cells.warning().is_some());
}

#[test]
fn only_a_file_that_was_read_whole_may_be_written_over() {
    for (text, format) in [
        ("#N a\nx = 3, y = 1\n3o!", Some(Format::Rle)),
        ("!Name: a\nOOO", Some(Format::Plaintext)),
        ("#Life 1.06\n0 0", Some(Format::Life106)),
        ("[[1,0]]\n", Some(Format::Json)),
        ("x = 3, y = 1, rule = LifeHistory\n3C!", None),
        ("x = 3, y = 1, h = 4\n3o!", None),
        ("#Life 1.05\n#P 0 0\n***", None),
        ("#Life 1.06\n#D Mine\n0 0", None),
        ("{\"name\": \"mine\", \"board\": [[1,0]]}", None),
        ("P1 1 1 1", None),
    ] {
        assert_eq!(read_text(text).unwrap().rewritable_as, format, "{text}");
    }
}

#[test]
fn rle_may_be_one_line_of_any_length() {
    let row = format!("o{}$", " ".repeat(1 << 20));
    assert_eq!(read_text(&format!("x = 1, y = 70\n{}!", row.repeat(70))).unwrap().extent, Some(Rect::new(0, 0, 1, 70)));
}
