use super::table::Table;
use super::*;
use crate::life::geometry::Point;
use crate::life::soup::Soup;

fn canonical(text: &str) -> String {
    text.parse::<Rule>().unwrap().to_string()
}

#[test]
fn every_spelling_of_life_is_life() {
    let map = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA==";
    for text in ["B3/S23", "b3s23", "S23/B3", "s23b3", "23/3", " B3 / S32 ", "LIFE", "Conway's Life", "B3/23", map] {
        assert_eq!(text.parse::<Rule>().unwrap(), Rule::life(), "{text}");
    }
    assert_eq!(canonical("B3aceijknqry/S23"), "B3/S23");
}

#[test]
fn each_rule_has_one_string() {
    for (written, expected) in [
        ("B234", "B234/S"),
        ("/2", "B2/S"),
        ("S23", "B/S23"),
        ("day and night", "B3678/S34678"),
        ("34/2h", "B2/S34H"),
        ("b2s013v", "B2/S013V"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B2–a/S12", "B2-a/S12"),
        ("B3/S4q2-i3", "B3/S2-i34q"),
        ("B2ec/S1-c", "B2ce/S1e"),
        ("B2/S345/4", "345/2/4"),
        ("b2/s345/C4", "345/2/4"),
        ("B2S345/G4", "345/2/4"),
        ("g4b2s345", "345/2/4"),
        ("brians brain", "/2/3"),
        ("12/2/3h", "12/2/3H"),
        ("B2/S12H/3", "12/2/3H"),
        ("2–a3/2ic3/5", "2-a3/2ci3/5"),
        ("MAPFml5Zg/4", "MAPFml5Zg/4"),
        ("b3/s23history", "LifeHistory"),
        ("HighLifeSuper", "B36/S23Super"),
        ("B/SVInvestigator", "B/SVInvestigator"),
        ("5,34,45,34,58", "R5,C0,M1,S34..58,B34..45,NM"),
        ("g4r5b34t45s34t58", "R5,C4,M1,S34..58,B34..45,NM"),
        ("r2, c0, s6-9,12, b7-7, nm", "R2,C2,S6-9,12,B7"),
        ("R3,C4,S,B3-6,NN", "R3,C4,S,B3-6,NN"),
        ("R1,C0,M1,S3..4,B3..3,NM", "B3/S23"),
        ("R1,C3,S1,B2,NH", "1/2/3H"),
        ("r2b0000c0s0001e0", "R2,C2,S6-9,B7-8"),
        ("b2omps3opmh", "B2/S3H"),
        ("23/3 | b36s125", "B3/S23|B36/S125"),
        ("Life|B3/S23", "B3/S23"),
    ] {
        assert_eq!(canonical(written), expected);
    }
    for (name, rule) in NAMED_RULES {
        assert_eq!(canonical(name), *rule);
    }
}

#[test]
fn any_table_survives_its_string() {
    for seed in 0..30 {
        for mask in [0o777, 0o673, 0o272] {
            let table = Table::from_fn(|block| Soup::new(0.5, seed).is_alive(Point::new((block & mask) as i64, 0)));
            let rule = Rule::Binary(Binary { table, odd: None, hexagonal: mask != 0o777 && seed % 2 == 0 });
            assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
        }
    }
}

#[test]
fn hensel_letters_cover_all_arrangements() {
    for block in 0..Table::BLOCKS {
        assert_eq!(hensel::letter(block).is_none(), matches!(block & 0o757, 0 | 0o757));
    }
}

#[test]
fn hexagonal_letters_say_how_neighbours_lie_around_the_ring() {
    let ring = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)].map(|(x, y)| Table::bit(Point::new(x, y)));
    for (cells, letter) in [
        ("110000", 'o'),
        ("101000", 'm'),
        ("100100", 'p'),
        ("111000", 'o'),
        ("110100", 'm'),
        ("110010", 'm'),
        ("101010", 'p'),
        ("001111", 'o'),
        ("010111", 'm'),
        ("011011", 'p'),
    ] {
        for turn in 0..6 {
            let block = cells.match_indices('1').map(|(place, _)| ring[(place + turn) % 6]).sum();
            assert_eq!(hensel::hexagonal_letter(block), Some(letter), "{cells}");
        }
    }
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("B39/S23", "only 8 neighbours"),
        ("B5/S2V", "only 4 neighbours"),
        ("B1a/S23", "no arrangement 'a'"),
        ("B2a/S2H", "no letters"),
        ("B2-/S", "letters must follow"),
        ("345/2/257", "256 states"),
        ("345/2/1", "from 2"),
        ("345/02/4", "B0"),
        ("349/2/4", "only 8 neighbours"),
        ("345/2/4History", "two-state rule"),
        ("R5,C0,S34..58,B34..45,NM", "is written as"),
        ("R5,C0,M1,S58..34,B34..45,NM", "upward"),
        ("R2,C2,S25,B3", "at most 24"),
        ("R501,C2,S1,B1", "limit of 500"),
        ("R99999999999999999999,C2,S1,B1,NN", "limit of 128"),
        ("R2,C3,S1,B0", "B0"),
        ("R21,C2,S1,B1,NG", "limit of 20"),
        ("B45/S34L", "triangular"),
        ("B4/S34LV", "triangular"),
        ("M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15", "Margolus"),
        ("B3/S23|B0/S8", "without B0"),
        ("B3/S23|B2/S|B3/S", "must be two"),
        ("R2,C2,S1,B1,NL", "triangular"),
        ("R1,C2,S1,B1,NW111101111,01", "by state"),
        ("R2,C2,S1,B1,N@891", "takes 6"),
        ("R2,C2,S1,B1,NQ", "neighbourhoods are"),
        ("Nowhere", "not the name"),
        ("MAPabc", "86 base64"),
        ("B3/B3", "expected a neighbour count"),
        ("23", "B3/S23"),
        ("", "empty"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(text), "{message}");
    }
}

#[test]
fn b0_rules_keep_an_empty_background() {
    assert_eq!("AntiLife".parse::<Rule>().unwrap().base().unwrap().tables(), Binary::life().tables());
    let strobing: Rule = "B03/S23".parse().unwrap();
    assert!(strobing.alternates() && strobing.base().unwrap().tables().iter().all(|table| !table.get(0)));
}

#[test]
fn punctuation_is_part_of_a_name() {
    for (written, expected) in [
        ("Conway", "B3/S23"),
        ("Conway++", "B3/S234c"),
        ("conway--", "B3/S2-ei3"),
        ("high-life", "B36/S23"),
        ("Conway’s Life", "B3/S23"),
        ("23/36/2", "B36/S23"),
        ("B36/S23/C2", "B36/S23"),
        ("g2b36s23", "B36/S23"),
    ] {
        assert_eq!(canonical(written), expected);
    }
    for unknown in ["Conway+", "Conway-", "Life++", "Life*", "Maze?", "Lifeé"] {
        assert!(unknown.parse::<Rule>().is_err(), "{unknown}");
    }
}

#[test]
fn the_spelling_decides_the_geometry_and_the_canonical_string_keeps_it() {
    for (written, hexagonal) in [("W60", false), ("B2/S34H", true), ("B/SH", true), ("B/S", false), ("B1/S1V", false)] {
        for text in [written.to_owned(), canonical(written)] {
            assert_eq!(text.parse::<Rule>().unwrap().is_hexagonal(), hexagonal, "{text}");
        }
    }
}
