//! The names that people give rules.

/// Well-known rules, by name and canonical string. The first name of a rule is the one shown.
pub const NAMED_RULES: &[(&str, &str)] = &[
    ("Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Day & Night", "B3678/S34678"),
    ("Seeds", "B2/S"),
    ("Life without Death", "B3/S012345678"),
    ("Replicator", "B1357/S1357"),
    ("Fredkin", "B1357/S02468"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Amoeba", "B357/S1358"),
    ("Anneal", "B4678/S35678"),
    ("Coagulations", "B378/S235678"),
    ("Coral", "B3/S45678"),
    ("Diamoeba", "B35678/S5678"),
    ("DryLife", "B37/S23"),
    ("Gnarl", "B1/S1"),
    ("HoneyLife", "B38/S238"),
    ("Live Free or Die", "B2/S0"),
    ("Long Life", "B345/S5"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Morley", "B368/S245"),
    ("Pedestrian Life", "B38/S23"),
    ("Serviettes", "B234/S"),
    ("Stains", "B3678/S235678"),
    ("Walled Cities", "B45678/S2345"),
    ("AntiLife", "B0123478/S01234678"),
    ("Just Friends", "B2-a/S12"),
    ("tlife", "B3/S2-i34q"),
    ("LeapLife", "B2n3/S23-q"),
    ("Conway++", "B3/S234c"),
    ("Conway--", "B3/S2-ei3"),
    ("EightLife", "B3/S238"),
    ("LowDeath", "B368/S238"),
    ("GlideLife", "B34ek5ak/S2-c34z"),
    ("Salad", "B2i34c/S2-i3"),
    ("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("Hexagonal Life", "B2/S34H"),
    ("Brian's Brain", "/2/3"),
    ("Star Wars", "345/2/4"),
    ("Frogs", "12/34/3"),
    ("Sticks", "3456/2/6"),
    ("Transers", "345/26/5"),
    ("Lava", "12345/45678/8"),
    ("Fireworks", "2/13/21"),
    ("Bloomerang", "234/34678/24"),
    ("Bosco's Rule", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Waffle", "R7,C0,M1,S100..200,B75..170,NM"),
    ("Globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    ("ModernArt", "R10,C255,M1,S2..3,B3..3,NM"),
];

const OTHER_NAMES: &[(&str, &str)] = &[
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("Conway's Game of Life", "B3/S23"),
    ("Game of Life", "B3/S23"),
    ("Day and Night", "B3678/S34678"),
    ("Move", "B368/S245"),
    ("Bosco", "R5,C0,M1,S34..58,B34..45,NM"),
    ("Bugs", "R5,C0,M1,S34..58,B34..45,NM"),
];

/// Strips a name of the spaces and marks that people put between its words. Any other mark is part of the name.
fn bare(name: &str) -> String {
    let name = name.to_lowercase().replace(['−', '–', '‑'], "-").replace([' ', '\'', '’', '&', '_'], "");
    let words = name.trim_end_matches('-');
    if words.contains("--") { name } else { words.replace('-', "") + &name[words.len()..] }
}

/// The string of the rule with this name.
pub fn string_of(name: &str) -> Option<&'static str> {
    let name = bare(name);
    NAMED_RULES.iter().chain(OTHER_NAMES).find(|(known, _)| bare(known) == name).map(|(_, rule)| *rule)
}
