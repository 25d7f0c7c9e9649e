use super::*;

fn cells_of(mut pattern: Pattern) -> Cells {
    pattern.cells.collect_within(u64::MAX).unwrap().unwrap()
}

fn row(text: &str, reading: &Reading) -> Result<Vec<u8>> {
    let pattern = crate::formats::read::read_text(text, reading)?;
    let area = pattern.extent.unwrap();
    Ok(cells_of(pattern).matrix(area).concat())
}

#[test]
fn every_state_and_an_embedded_rule_survive_a_save() {
    let embedded = format!("{}@COLORS\n1 2 3 4\n\n@NAMES\n1 é", random_table(3).0);
    for text in ["23/3/256", "LifeSuper", "R3,C5,S1,B2,N#", "WireWorld", &embedded] {
        let rule = Rulebook::default().find_or_read(text).unwrap();
        let header = Header { rule: rule.clone(), generation: 9, ..Header::default() };
        let cells = Soup::new(0.7, 1).cells(Rect::new(-70, -90, 150, 140), (rule.states() - 1) as u8);
        for format in [Format::Rle, Format::Macrocell, Format::Pbm, Format::Json, Format::Plaintext, Format::Life106] {
            let (saved, bytes) = written(format, &header, cells.clone());
            if !matches!(format, Format::Rle | Format::Macrocell) {
                assert!(saved.unwrap_err().to_string().contains("use .rle or .mc"));
                assert!(format.loss(&header, Default::default()).is_some());
                continue;
            }
            let pattern = read(Box::new(Cursor::new(bytes)), None, &Reading::default()).unwrap();
            assert_eq!((&pattern.header, pattern.rewritable_as), (&header, Some(format)), "{text}");
            assert!(cells_of(pattern) == cells, "{text} as {format:?}");
        }
    }
}

#[test]
fn letters_are_gollys_and_mcells() {
    let plain = &Reading::default();
    assert_eq!(
        row("x = 1, y = 1, rule = 2/3/256\nAX2pA.ob\nyOp\nBqo!", plain).unwrap(),
        [1, 24, 25, 25, 0, 1, 0, 255, 26, 1, 1]
    );
    assert_eq!(
        row("#MCell\n#GAME Generations\n#RULE 2/3/256\n#L AB2aA.bBjO", plain).unwrap(),
        [1, 2, 25, 25, 0, 50, 255]
    );
    assert_eq!(row("#MCell\n#GAME Rules table\n#GOLLY WireWorld\n#RULE 1,0,0\n#L ABC", plain).unwrap(), [1, 2, 3]);
    assert_eq!(row("[M2]\n#R /2/3\n1 1 2 0 1", plain).unwrap(), [1, 2, 0, 1]);
}

#[test]
fn markings_are_dropped_only_on_request_and_when_that_changes_nothing() {
    let bound_for = |rule: &str| Reading { rule: Some(rule.parse().unwrap()), ..Reading::default() };
    let (flatten, keep) = (&Reading { flattens: true, ..Reading::default() }, &Reading::default());
    let [history, walled] = ["x = 3, y = 1, rule = LifeHistory\nBCDE!", "x = 3, y = 1, rule = LifeHistory\nBAF!"];
    assert_eq!(row(history, flatten).unwrap(), [1, 0, 1]);
    assert_eq!(row(history, &bound_for("HighLife")).unwrap(), [1, 0, 1]);
    assert_eq!(row(history, keep).unwrap(), [2, 3, 4, 5]);
    assert_eq!(row(walled, flatten).unwrap(), [2, 1, 6]);
    assert_eq!(row("x = 3, y = 1, rule = LifeInvestigator\nAD!", flatten).unwrap(), [1, 4]);
    assert!(row(walled, &bound_for("Life")).unwrap_err().to_string().contains("column 3: a cell is in state 6"));
    assert_eq!(row("2BA$!", &bound_for("/2/3")).unwrap(), [2, 2, 1]);
}

#[test]
fn a_generations_apgcode_has_a_layer_of_live_cells_and_one_of_dying_cells() {
    let ship = cells_of(read_text("catagolue.hatsya.com/object/xq1_03_3/g3b2s").unwrap());
    assert_eq!(ship, Cells::from_matrix(Point::ZERO, &[vec![2, 1], vec![2, 1]]));
    assert!(read_text("xq1_03_3").err().unwrap().to_string().contains("needs a Generations rule"));
}
