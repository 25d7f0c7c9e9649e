//! Unrolls the loops that a shader marks. naga adds a counter to every loop, which keeps drivers
//! from unrolling it and so pushes the arrays that it indexes out of registers.

const MARK: &str = "// unrolled";

/// Repeats the body of each `for (var i: i32 = 0; i < BOUND; i++) { // unrolled`, with `i` constant.
/// BOUND is a number or one of `constants`, perhaps less a number.
pub fn unroll(source: &str, constants: &[(&str, i32)]) -> String {
    let mut unrolled: String = String::new();
    let mut lines: std::str::Lines<'_> = source.lines();
    while let Some(line) = lines.next() {
        if !line.ends_with(MARK) {
            unrolled.extend([line, "\n"]);
            continue;
        }
        let indent: &str = &line[..line.len() - line.trim_start().len()];
        let closing: String = format!("{indent}}}");
        let body: Vec<&str> = lines.by_ref().take_while(|line: &&str| *line != closing).collect();
        let body: String = unroll(&body.join("\n"), constants);
        let (counter, count): (&str, i32) =
            read_header(line, constants).expect("a shader's unrolled loop is malformed");
        for value in 0..count {
            unrolled += &format!("{indent}{{ const {counter}: i32 = {value};\n{body}{closing}\n");
        }
    }
    unrolled
}

fn read_header<'a>(line: &'a str, constants: &[(&str, i32)]) -> Option<(&'a str, i32)> {
    let (counter, bound): (&str, &str) = line.split("; ").nth(1)?.split_once(" < ")?;
    let value = |term: &str| -> Option<i32> {
        constants.iter().find(|(name, _)| *name == term).map(|&(_, value)| value).or_else(|| term.parse().ok())
    };
    let (whole, less): (&str, &str) = bound.split_once(" - ").unwrap_or((bound, "0"));
    Some((counter, value(whole)? - value(less)?))
}
