//! The circuits of `shaders/leap/range.wgsl`.

use std::collections::VecDeque;

use crate::life::RangeRule;

/// Writes the WGSL function `sum_of`, which adds up `width` cells of a row, or only those of them in a mask.
pub fn sum_of(width: i32, is_solid: bool) -> String {
    let term = |cell: i32| -> String {
        let masked = format!(" & all_or_none((mask[{}] & {}u) != 0u)", cell / 32, 1_u32 << (cell % 32));
        format!("(slid(near, far, {cell}u){})", if is_solid { "" } else { &masked })
    };
    let mut body: Vec<String> = Vec::new();
    let mut name = |formula: String| -> String {
        body.push(format!("    let s{}: Cells = {formula};\n", body.len()));
        format!("s{}", body.len() - 1)
    };
    let mut column: VecDeque<String> = (0..width).map(term).map(&mut name).collect();
    let mut digits: Vec<String> = Vec::new();
    while !column.is_empty() {
        let mut carries: VecDeque<String> = VecDeque::new();
        while column.len() > 1 {
            let [a, b, c] = [(); 3].map(|()| column.pop_front().unwrap_or_else(|| "vec2(0u)".to_owned()));
            column.push_back(name(format!("{a} ^ {b} ^ {c}")));
            carries.push_back(name(format!("{b} ^ (({a} ^ {b}) & ({b} ^ {c}))")));
        }
        digits.extend(std::mem::replace(&mut column, carries));
    }
    let body = body.concat();
    let digits = digits.join(", ");
    format!("fn sum_of(near: Cells, far: Cells, mask: vec2<u32>) -> Sum {{\n{body}    return Sum({digits});\n}}\n")
}

/// Writes the WGSL function `lives`, which flips its answer at each total where the rule's answer changes.
pub fn lives(rule: &RangeRule) -> String {
    let lowest = *rule.totals().start();
    let answer = |is_alive: bool, is_odd: bool| -> String {
        let lives = |total: i32| -> bool { total >= lowest && rule.lives(is_alive, total, is_odd) };
        let flips = rule.totals().filter(|&total| lives(total) != lives(total - 1));
        let terms = flips.map(|total| {
            format!("    answer ^= at_least(total, {}u) & {}alive;\n", total - lowest, if is_alive { "" } else { "~" })
        });
        terms.collect()
    };
    let [even, odd] = [false, true].map(|is_odd| answer(false, is_odd) + &answer(true, is_odd));
    let body = if even == odd { even } else { format!("if odd {{\n{odd}}} else {{\n{even}}}\n") };
    format!(
        "fn lives(total: Total, alive: Cells, odd: bool) -> Cells {{\n    var answer = Cells();\n{body}    return answer;\n}}\n"
    )
}
