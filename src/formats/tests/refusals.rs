use super::*;
use crate::error::Error;
use proptest::prelude::*;

fn refusal(bytes: impl AsRef<[u8]>) -> Error {
    let outcome = read_bytes(&bytes).and_then(|mut pattern| live_cells(&mut pattern));
    outcome.expect_err(&String::from_utf8_lossy(&bytes.as_ref()[..bytes.as_ref().len().min(200)]))
}

#[test]
fn unclear_input_is_refused_with_its_place_and_cause() {
    for (text, message) in [
        (" \n", "empty"),
        ("#C only this", "no cells"),
        ("\nDear all, see you soon.", "line 2, column 1: \"Dear all"),
        ("\x00\x01\x02\x03", "binary"),
        ("x = 3, y = 2\r\n3o$\r\nb?o!", "line 3, column 2: unexpected '?'"),
        ("x = 3, y = 2\n3o$12", "cut short"),
        ("x = 3, y = 2\n0o!", "at least 1"),
        ("x = 3, y = 2, rule = B39/S23\no!", "line 1, column 22: cannot use the rule \"B39/S23\""),
        ("x = 3, y = 2, rule = B3/S233o$o!", "runs into the cells"),
        ("x = 3, y = 1\n2AB!", "line 2, column 3: a cell is in state 2"),
        ("x = 3, y = 1\npA!", "state 25"),
        ("x = 3, y = 1, rule = LifeHistory\nAG!", "line 2, column 2: a cell is in state 7"),
        ("x = 3, y = 1, rule = 23/3/256\nyP!", "state 256"),
        ("[M2]\n#R /2/3\n1 0 3 0 0", "line 3, column 5: a cell is in state 3"),
        ("#CXRLE Pos=3\nx = 1, y = 1\no!", "Pos=x,y"),
        ("#CXRLE Gen=1.5\nx = 1, y = 1\no!", "whole number"),
        (".O.\n.O?\n", "line 2, column 3"),
        (" O\n  O\nOOO", "spaces"),
        (".O.\nand then\nOOO", "line 2, column 1: there are words"),
        ("#Life 1.06\n1 2 3", "line 2, column 1"),
        ("[M2]\n*$\n4 1 0 0 7", "line 3, column 9: node 7"),
        ("[M2]\n*$\n5 1 0 0 0", "level 3, not 4"),
        ("#MCell\n#GAME Margolus\n#RULE MS,D0\n#L A", "Margolus"),
        ("xs5_33", "holds 4"),
        ("[[0,1,0],[1,1]]", "row 2"),
        ("[[0,2]]", "column 5: a cell must be 0 or 1"),
        ("[[0,,1]]", "empty"),
        ("[[0,1]],[1,0]]", "more brackets"),
        ("[[0,1],[1,", "cut short"),
        ("0,1\n1,7", "line 2, column 3"),
        ("NaN,1,0\n0,1,0", "line 1, column 1: a cell must be 0 or 1"),
        ("0,1,0\n#DIV/0!,1,0", "line 2, column 1: a cell must be 0 or 1"),
        ("[[NaN,1],[0,1]]", "column 3: a cell must be 0 or 1"),
        (".O. ..O OOO", "lost line break"),
        ("#Life 1.06 0 0 1 1", "line breaks"),
        ("6 6\nOOO..O\nOO.O..", "line 1, column 1"),
        ("2024\nbo$2bo$3o!", "line 1, column 1"),
        ("OOO..O\nOO.O..  <- front", "line 2"),
        ("top: .O.\n..O\nOOO", "line 1"),
        (".O.\n..O\nlast row OOO", "line 3"),
        ("0,1\n1,0 and a note", "line 2"),
        ("0,1,0\n1,0", "row 2 has a length of 2"),
        ("0,\"1\n1,0", "not closed"),
        ("x = 3, y = 1\n3o\nstop", "line 3"),
        ("x = 1, y = 1, x = 2\no!", "twice"),
        ("x = 3, y = 33o!", "runs into the cells"),
        ("x\0 \0=\0 \x003\0", "UTF-16"),
        ("P1 2 2 1 0 1", "truncated"),
        ("P4 8 3\nab", "2 of its 3 rows"),
        ("P5 1 1 255 a", "grey"),
    ] {
        let found = refusal(text).to_string();
        assert!(found.contains(message), "{text}: {found}");
    }
}

#[test]
fn damaged_gzip_is_refused_even_after_the_last_cell() {
    for text in ["3o!", "[[1]]", "P4 8 1\na"] {
        let mut bytes = gzipped(text);
        assert!(refusal(&bytes[..bytes.len() - 3]).to_string().contains("gzip"));
        let sum = bytes.len() - 6;
        bytes[sum] ^= 1;
        assert!(refusal(&bytes).to_string().contains("gzip"));
    }
}

#[test]
fn bombs_are_refused_before_they_expand() {
    let doublings: String = (4..60).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3)).collect();
    let texts = [
        "99999999999999999999o!".to_owned(),
        "o1000000000000000000$2$o!".to_owned(),
        "16000000o$".repeat(9000),
        "#CXRLE Pos=1000000000000000000,0\n3o!".to_owned(),
        "#CXRLE Gen=9223372036854775809\n3o!".to_owned(),
        "#Life 1.06\n0 0\n-9223372036854775808 0".to_owned(),
        format!("[M2]\n*$\n{doublings}"),
        "P4 4000000 4000000\n".to_owned(),
        "[".repeat(100_000),
        "#C filler\n".repeat(900_000) + "3o!",
        "3o!".to_owned() + &"filler\n".repeat(900_000),
    ];
    let blanks = [gzipped("x = 1, y = 1\n"), gzipped(" ".repeat(1 << 20)).repeat(100)].concat();
    for bytes in texts.map(String::into_bytes).into_iter().chain([blanks, gzipped(gzipped(gzipped("3o!")))]) {
        let error = refusal(&bytes);
        assert!(matches!(error, Error::TooLarge(_)), "{error}");
    }
}

fn splice() -> impl Strategy<Value = Vec<u8>> {
    let words =
        ["\n", " ", "é", "…", "[", "]", "#", "$", "!", "-", ",", "\"", "=", "0", "99999", "18446744073709551616"];
    prop_oneof![
        prop::collection::vec(any::<u8>(), 0..3),
        prop::sample::select(words.to_vec()).prop_map(|word| word.as_bytes().to_vec()),
        (prop::sample::select(GLIDERS), 0..40_usize).prop_map(|(text, skipped)| text.bytes().skip(skipped).collect()),
    ]
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn mutated_files_never_panic(
        text in prop::sample::select(GLIDERS),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4_usize, splice()), 1..5),
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (index, removed, inserted) in edits {
            let start = index.index(bytes.len() + 1);
            bytes.splice(start..(start + removed).min(bytes.len()), inserted);
        }
        match read_bytes(bytes) {
            Ok(mut pattern) => drop(pattern.cells.next_band()),
            Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
        }
    }
}
