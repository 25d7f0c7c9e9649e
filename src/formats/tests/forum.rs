//! Files as the forums have them. Each must give what its clean twin gives, or else say why not.

use super::*;

const TABLE: &str =
    "@RULE Trial\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,2\n1,0,0,0,0,0\n";

/// What a pattern under the rule Trial has, with these files beside it.
fn beside(files: &[(&str, &str)], rule: &str) -> Pattern {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let rules = Rulebook { folders: vec![folder.path().to_owned()], known: None };
    crate::formats::read_text(&format!("x = 1, y = 1, rule = {rule}\nA!"), &Reading { rules, ..Reading::default() })
        .unwrap()
}

#[test]
fn an_odd_rule_file_runs_as_its_clean_twin_with_a_warning_for_what_is_odd() {
    for (name, text, warning) in [
        ("Trial.rule", TABLE.replace(",2\n", ",2 # note: a birth\n"), None),
        ("Trial.rule", TABLE.replace(",2\n", ",2 note: a birth\n"), None),
        ("Trial.rule", TABLE.replace(",2\n", ",2;\n"), Some("line 6 has \"2;\"")),
        ("Trial.rule", TABLE.replace(",2\n", ",2 1 birth\n"), Some("taken for a remark")),
        ("Trial.rule", TABLE.replace("@RULE Trial\n", ""), Some("no @RULE line")),
        ("Trial.rule", TABLE.replace("Trial", "Other"), Some("calls itself Other")),
        ("Trial.table", TABLE.replace("@RULE Trial\n@TABLE\n", ""), None),
    ] {
        let rule = beside(&[(name, &text)], "Trial").header.rule;
        let Rule::File(file) = &rule else { panic!("{text}") };
        let next = |lit: Point| file.tree.next_state(|at| (at == lit).into());
        assert_eq!([next(Point::new(0, -1)), next(Point::ZERO), next(Point::new(1, 0))], [2, 0, 0], "{text}");
        let warnings = rule.warnings().concat();
        assert!(warning.map_or(warnings.is_empty(), |warning| warnings.contains(warning)), "{text}: {warnings}");
    }
}

#[test]
fn a_file_with_colours_only_dresses_a_rule_from_elsewhere() {
    let rule = beside(&[("WireWorld.rule", "@RULE WireWorld\n@COLORS\n1 9 8 7\n")], "WireWorld").header.rule;
    let Rule::File(file) = &rule else { panic!() };
    assert_eq!((file.tree.states, file.colours[&1]), (4, [9, 8, 7]));
}

#[test]
fn a_name_with_two_meanings_says_which_was_taken() {
    assert!(beside(&[], "Bugs").warnings.concat().contains("also a name of B3567/S15678"));
    let maze = beside(&[("Maze.rule", &TABLE.replace("Trial", "Maze"))], "Maze");
    assert!(maze.warnings.concat().contains("Maze is taken"));
    assert!(beside(&[], "Maze").warnings.is_empty());
}

#[test]
fn a_comment_cannot_replace_the_headers_rule_and_a_damaged_row_is_no_comment() {
    let pattern = read_text("x = 3, y = 1, rule = B36/S23\n#r 23/3\n3o!").unwrap();
    assert_eq!(pattern.header.rule.to_string(), "B36/S23");
    assert!(pattern.warnings.concat().contains("line 2"));
    let error = read_text(".O..\n..O.\nOO?O\n").err().unwrap().to_string();
    assert!(error.contains("line 3"), "{error}");
}

#[test]
fn mcells_tables_for_life_and_its_coloured_cells_are_read() {
    let life = "#GAME Rules table\n#RULE 1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
    for (head, cells) in [(life, ".A$..A$3A"), ("#GAME Life\n#RULE 23/3", ".C$..A$BAH")] {
        let mut pattern = read_text(&format!("#MCell 4.20\n{head}\n#L {cells}\n")).unwrap();
        assert_eq!(pattern.header.rule, Rule::life());
        assert_eq!(
            shape(&live_cells(&mut pattern).unwrap()),
            shape(&live_cells(&mut read_text("bo$2bo$3o!").unwrap()).unwrap())
        );
    }
    let error = read_text("#MCell 4.20\n#GAME Rules table\n#RULE 1,0,1,1\n#L A\n").err().unwrap().to_string();
    assert!(error.contains("only Life and HistoricalLife"), "{error}");
}

#[test]
fn a_zip_is_refused_briefly_and_for_its_real_cause() {
    let refusal = |bytes: Vec<u8>| read_bytes(bytes).err().unwrap().to_string();
    let names: Vec<String> = (0..2000).map(|number| format!("{number}.rle")).collect();
    let many = refusal(zipped(&names.iter().map(|name| (name.as_str(), "o!")).collect::<Vec<_>>()));
    assert!(many.contains("2,000 patterns") && many.len() < 400, "{many}");
    assert!(refusal(zipped(&[("demo.lua", "")])).contains("runs no scripts"));
    // The writer refuses two of one name, so the second is renamed in the bytes.
    let mut twins = zipped(&[("a.rle", "o!"), ("b.rle", "3o!")]);
    for start in 0..twins.len() {
        if twins[start..].starts_with(b"b.rle") {
            twins[start] = b'a';
        }
    }
    assert!(refusal(twins).contains("two members called a.rle"));
}

#[test]
fn a_family_of_rules_takes_the_looks_that_it_lacks_from_its_shared_file() {
    let table = "@RULE Worm-1\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n@NAMES\n1 own\n";
    let shared = "@RULE Worm-shared\n@COLORS\n1 1 2 3\n@NAMES\n1 shared\n";
    let rule = beside(&[("Worm-1.rule", table), ("Worm-shared.rule", shared)], "Worm-1").header.rule;
    let Rule::File(file) = &rule else { panic!("{rule}") };
    assert_eq!((file.colours.get(&1), rule.state_name(1)), (Some(&[1, 2, 3]), Some("own")));
}
