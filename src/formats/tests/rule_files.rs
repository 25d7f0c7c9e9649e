use super::*;

const HEAD: &str = "@RULE Trial\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
const RING: [(i64, i64); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

fn roll(seed: u64, number: &mut i64, sides: u8) -> usize {
    *number += 1;
    usize::from(Soup::new(1.0, seed).state_at(Point::new(*number, 0), sides) - 1)
}

/// A Moore table of four states, its symmetry, and its lines. `x` is bound, and `a0` to `a8` are any state.
pub fn random_table(seed: u64) -> (String, &'static str, Vec<Vec<String>>) {
    let (symmetry, number) = (["none", "rotate4", "rotate8reflect", "permute"][seed as usize % 4], &mut 0);
    let mut line = || -> Vec<String> {
        let mut fields: Vec<String> = (0..9)
            .map(|place| {
                ["0", "1", "2", "3"].get(roll(seed, number, 14)).map_or(format!("a{place}"), |&state| state.into())
            })
            .collect();
        fields.push(roll(seed, number, 4).to_string());
        fields[1 + roll(seed, number, 8)] = "x".into();
        fields[[0, 9][roll(seed, number, 2)]] = "x".into();
        fields
    };
    let lines: Vec<Vec<String>> = (0..14).map(|_| line()).collect();
    let variables: String = (0..9).map(|place| format!("var a{place}={{0,1,2,3}}\n")).collect();
    let body: String = lines.iter().map(|fields| fields.join(",") + "\n").collect();
    let head = format!("@RULE Trial\n@TABLE\nn_states:4\nneighborhood:Moore\nsymmetries:{symmetry}\n");
    (format!("{head}{variables}var x={{3,1}}\n{body}"), symmetry, lines)
}

/// What the table says, read line by line.
fn first_match(symmetry: &str, lines: &[Vec<String>], own: u8, ring: [u8; 8]) -> u8 {
    for (line, x) in lines.iter().flat_map(|line| [(line, 3), (line, 1)]) {
        let wanted: Vec<Option<u8>> =
            line.iter().map(|field| if field == "x" { Some(x) } else { field.parse().ok() }).collect();
        let fits = |(turn, step): (usize, usize)| {
            (0..8).all(|place| wanted[1 + place].is_none_or(|state| state == ring[(turn + step * place) % 8]))
        };
        let has_enough = |state| {
            wanted[1..9].iter().filter(|&&it| it == Some(state)).count()
                <= ring.iter().filter(|&&it| it == state).count()
        };
        let matches = match symmetry {
            "none" => fits((0, 1)),
            "rotate4" => [0, 2, 4, 6].into_iter().any(|turn| fits((turn, 1))),
            "permute" => (0..4).all(has_enough),
            _ => (0..8).any(|turn| fits((turn, 1)) || fits((turn, 7))),
        };
        if matches && wanted[0].is_none_or(|state| state == own) {
            return wanted[9].unwrap();
        }
    }
    own
}

fn rule_of(text: &str) -> Result<Rule> {
    Rulebook::default().find_or_read(text)
}

#[test]
fn a_table_becomes_a_tree_that_gives_its_first_match() {
    for seed in 0..12 {
        let (text, symmetry, lines) = random_table(seed);
        let Rule::File(file) = rule_of(&text).unwrap() else { panic!() };
        for y in 0..2000 {
            let state = |at: Point| Soup::new(0.75, seed).state_at(at + Point::new(0, 3 * y), 3);
            let ring = RING.map(|(x, y)| state(Point::new(x, y)));
            assert_eq!(file.tree.next_state(state), first_match(symmetry, &lines, state(Point::ZERO), ring), "{text}");
        }
    }
}

#[test]
fn a_tree_asks_in_gollys_order_and_has_its_looks() {
    // Each cell copies the one to its west, which is the second question.
    let text = "@RULE West\n@COLORS\n0 0 0 10 20 30\n1 9 8 7 red\n@NAMES\n1 on # lit\n@TREE\nnum_states=2\nnum_neighbors=4\n\
        num_nodes=8\n1 0 0\n1 1 1\n2 0 0\n2 1 1\n3 2 2\n3 3 3\n4 4 5\n5 6 6\n";
    let Rule::File(file) = rule_of(text).unwrap() else { panic!() };
    let lit = |only: Point| file.tree.next_state(|at| (at == only).into());
    assert_eq!(Rect::new(-1, -1, 3, 3).points().filter(|&at| lit(at) == 1).collect::<Vec<_>>(), [Point::new(-1, 0)]);
    assert_eq!((file.colours[&1], file.names[&1].as_str()), ([9, 8, 7], "on"));
}

#[test]
fn a_broken_rule_file_is_refused_with_its_line() {
    let tree = "@RULE Trial\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n";
    let variables: String = "abcd"
        .chars()
        .map(|name| format!("var {name}={{{}}}\n", (1..256).map(|state| format!("{state},")).collect::<String>()))
        .collect();
    for (text, message) in [
        (format!("{HEAD}0,1,0,0,1"), "line 6, column 1: a transition has 6 states"),
        (format!("{HEAD}0,1,0,0,0,1,2"), "not 7"),
        (format!("{HEAD}0,1,0,3,0,1"), "line 6, column 7: there is no state 3"),
        (format!("{HEAD}\n0,wire,0,0,0,1"), "line 7, column 3: \"wire\""),
        (format!("{HEAD}var a={{1,2}}\n0,1,0,0,0,a"), "line 7, column 11"),
        (format!("{HEAD}var a\n"), "line 6"),
        (format!("{HEAD}000001"), "empty space"),
        (format!("{HEAD}n_states:4"), "twice"),
        (HEAD.replace("none", "rotate8"), "line 5, column 12: the symmetries of vonNeumann"),
        (HEAD.replace(":3", ":257"), "line 3"),
        (HEAD.replace("neighborhood", "neighbourhood"), "needs a line \"neighborhood:\""),
        (HEAD.replace("@TABLE", "@TABEL"), "no @TABLE"),
        (format!("{tree}2 0 1"), "line 7, column 5: 1 is not an earlier node"),
        (format!("{tree}2 0 0"), "must have depth 5"),
        (format!("{tree}1 0 2"), "no state 2"),
        (tree.to_owned(), "line 5, column 1: num_nodes"),
        (
            format!("{}{variables}a,a,b,b,c,c,d,d,0,1", HEAD.replace(":3", ":256").replace("vonNeumann", "Moore")),
            "limit",
        ),
    ] {
        let error = rule_of(&text).unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_rule_is_looked_for_in_order_and_never_outside_its_folders() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
    let table = |name: &str, states: u8| HEAD.replace("Trial", name).replace(":3", &format!(":{states}"));
    for (place, name, states) in
        [(&first, "Trial", 4), (&second, "Trial", 5), (&second, "Lava", 6), (&second, "Life", 7)]
    {
        std::fs::create_dir_all(place).unwrap();
        std::fs::write(place.join(format!("{name}.rule")), table(name, states)).unwrap();
    }
    let states = |folders: &[&std::path::PathBuf], rule: &str, tail: &str| {
        let rules = Rulebook { folders: folders.iter().map(|&path| path.clone()).collect(), known: None };
        let text = format!("x = 1, y = 1, rule = {rule}\nA!\n{tail}");
        crate::formats::read::read_text(&text, &Reading { rules, ..Reading::default() })
            .map(|pattern| pattern.header.rule.states())
    };
    assert_eq!(states(&[&first, &second], "Trial", &table("Trial", 9)).unwrap(), 9);
    assert_eq!(states(&[&first, &second], "trial:T5", &table("Other", 9)).unwrap(), 4);
    let found = ["Trial", "Lava", "Life", "Frogs", "wireworld"].map(|rule| states(&[&second], rule, "").unwrap());
    assert_eq!(found, [5, 6, 2, 3, 4]);
    for escape in ["../second/Trial", "..\\second\\Trial", &second.join("Trial").display().to_string()] {
        assert!(states(&[&first], escape, "").is_err(), "{escape}");
    }
    let message = states(&[&first], "Nowhere", "").unwrap_err().to_string();
    assert!(message.contains("Nowhere.rule") && message.contains(first.to_str().unwrap()), "{message}");
}
