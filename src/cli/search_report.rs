//! What `lifeshift search` prints.

use crate::analysis::describe_kind;
use crate::api::{LongLived, SearchReport};
use crate::words::{excerpt, grouped, rounded};

pub fn table(report: &SearchReport) -> String {
    let row = |[count, name, kind, soup]: [&str; 4]| format!("{count:>13}  {name:<34} {kind:<20} {soup}\n");
    let mut text = row(["Count", "Object", "Kind", "First in"]);
    for object in &report.objects {
        let name = excerpt(object.name.as_ref().unwrap_or(&object.apgcode));
        let first = object.soups.first().map_or("", String::as_str);
        text += &row([&grouped(object.count), &name, &describe_kind(&object.kind, object.period), first]);
    }
    text += &format!("\n{:>13}  Soup\n", "Lifespan");
    for LongLived { soup, lifespan } in &report.longest_lived {
        text += &format!("{:>13}  {soup}\n", grouped(*lifespan));
    }
    let rate = report.soups_per_second;
    let objects: u64 = report.objects.iter().map(|object| object.count).sum();
    text += &format!(
        "\nSoups of {}: {}, at {} a second. Objects: {}. Kinds: {}.",
        report.rule,
        grouped(report.soups),
        if rate < 100.0 { rounded(rate) } else { grouped(rate as u64) },
        grouped(objects),
        grouped(report.objects.len() as u64)
    );
    if let Some(first) = report.unsettled_soups.first() {
        text += &format!("\nNot settled, and so not counted: {}, such as {first}.", grouped(report.unsettled));
    }
    text
}
