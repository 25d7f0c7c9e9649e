//! From the text of a rule to the rule, which may be in a rule file.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use internment::Intern;

use super::sections::{is_definition, name_in, read_rule_file};
use crate::error::{Error, Result};
use crate::formats::text::{Line, Lines, MAX_RULE_FILE, Stream, too_much};
use crate::life::{Rule, RuleFile, is_notation};
use crate::words::{excerpt, printable};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rulebook {
    /// Looked in before Golly's own.
    pub folders: Vec<PathBuf>,
    /// A rule that is in use, and so needs no file.
    pub known: Option<Rule>,
}

pub fn wireworld() -> Intern<RuleFile> {
    static RULE: LazyLock<Intern<RuleFile>> = LazyLock::new(|| {
        let lines = lines_of(Box::new(&include_bytes!("../../../assets/WireWorld.rule")[..]));
        Intern::new(
            lines.and_then(|lines| read_rule_file(&lines, "WireWorld", false)).expect("a built-in rule is sound"),
        )
    });
    *RULE
}

/// Whether a text could name a file within a folder, and be written back in a header.
pub fn is_file_name(text: &str) -> bool {
    let is_plain = |c: char| -> bool { c.is_alphanumeric() || "-_+.~()'&^@%".contains(c) };
    !text.is_empty() && text.len() <= 200 && !text.starts_with('.') && text.chars().all(is_plain)
}

/// The lines of rule files, which together stay within the limit for one.
#[derive(Default)]
pub struct RuleText {
    pub lines: Vec<Line>,
    bytes: usize,
}

impl RuleText {
    pub fn push(&mut self, line: Line) -> Result<()> {
        self.bytes += size_of::<Line>() + line.text.len();
        if self.bytes > MAX_RULE_FILE {
            return Err(too_much("a rule file", MAX_RULE_FILE as u64));
        }
        self.lines.push(line);
        Ok(())
    }
}

pub fn lines_of(file: Stream) -> Result<Vec<Line>> {
    let mut lines = Lines::new(file);
    let mut text = RuleText::default();
    while let Some(line) = lines.next()? {
        text.push(line)?;
    }
    Ok(text.lines)
}

impl Rulebook {
    /// The same, with the folder of a pattern's file first.
    pub fn beside(&self, pattern: &Path) -> Self {
        let folder = pattern.ancestors().find(|path| path.is_file()).and_then(Path::parent);
        let folder: Option<PathBuf> = folder.map(|folder| if folder == "" { ".".into() } else { folder.to_owned() });
        Self { folders: folder.into_iter().chain(self.folders.iter().cloned()).collect(), known: self.known }
    }

    /// Whether a text may stand for a rule file, since it is no rule that Golly would take as it is.
    pub fn may_be_file(text: &str) -> bool {
        is_file_name(text.trim()) && text.parse().map_or(true, |rule| Self::is_shadowed(text, rule))
    }

    /// Golly knows the names of Generations and Larger than Life rules only as those of files.
    fn is_shadowed(text: &str, rule: Rule) -> bool {
        matches!(rule, Rule::Generations(..) | Rule::Range(_)) && !is_notation(text)
    }

    /// A rule that is not to be found gives an error that [`Error::is_about_rule`], and one whose file is broken does not.
    pub fn find(&self, text: &str) -> Result<Rule> {
        let name = text.trim();
        let spelled: Result<Rule> = text.parse();
        if !Self::may_be_file(name) {
            return spelled;
        }
        if let Some(rule) =
            self.known.filter(|known| matches!(known, Rule::File(file) if file.name.eq_ignore_ascii_case(name)))
        {
            return Ok(rule);
        }
        let in_any = |folders: &[PathBuf]| {
            folders.iter().find_map(|folder| {
                read_from(folder, name, spelled.is_ok() || name.eq_ignore_ascii_case("Hutton32")).transpose()
            })
        };
        let golly = golly_folders("Rules");
        match (in_any(&self.folders), &spelled) {
            (Some(found), _) => found,
            (None, Ok(_)) => spelled,
            _ if name.eq_ignore_ascii_case(&wireworld().name) => Ok(Rule::File(wireworld())),
            _ => in_any(&golly)
                .unwrap_or_else(|| if is_notation(name) { spelled } else { Err(self.missing(name, &golly)) }),
        }
    }

    /// The same for a text that may itself be a rule file.
    pub fn find_or_read(&self, text: &str) -> Result<Rule> {
        let lines = lines_of(Box::new(std::io::Cursor::new(text.to_owned())))?;
        let Some(name) = lines.iter().find_map(name_in) else { return self.find(text) };
        let file = read_rule_file(&lines, name, true);
        file.map(|file| Rule::File(Intern::new(file)))
            .map_err(|error| Error::Rule { rule: excerpt(name), cause: error.to_string() })
    }

    fn missing(&self, name: &str, golly: &[PathBuf]) -> Error {
        if name.eq_ignore_ascii_case("Hutton32") {
            let cause = "it is defined only by Golly's own code. JvN29 and Nobili32 are built in".to_owned();
            return Error::Rule { rule: name.to_owned(), cause };
        }
        let folders = self.folders.iter().chain(golly).map(|folder| printable(&folder.to_string_lossy()));
        Error::MissingRule { name: name.to_owned(), folders: folders.collect() }
    }
}

/// The rule in a folder's file. A rule that `is_built_in` may have a file that only gives it colours.
fn read_from(folder: &Path, name: &str, is_built_in: bool) -> Result<Option<Rule>> {
    let wanted = format!("{name}.rule");
    // A pattern made on Windows or macOS may spell the name in another case.
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut alike = paths.filter(|path| path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(&wanted)));
    let Some(path) =
        Some(folder.join(&wanted)).filter(|path| path.is_file()).or_else(|| alike.find(|path| path.is_file()))
    else {
        return Ok(None);
    };
    let read = || -> Result<Option<Rule>> {
        let lines = lines_of(Box::new(File::open(&path)?))?;
        let defines = !is_built_in || lines.iter().any(is_definition);
        defines.then(|| Ok(Rule::File(Intern::new(read_rule_file(&lines, name, false)?)))).transpose()
    };
    read().map_err(|error| error.in_file(printable(&path.to_string_lossy())))
}

/// Golly's folders of this name, as far as they exist: the user's, and then the installed ones.
pub fn golly_folders(name: &str) -> Vec<PathBuf> {
    let own = directories::BaseDirs::new().map(|all| [all.home_dir().join(".golly"), all.data_dir().join("Golly")]);
    let installed = ["/usr/share/golly", "/usr/local/share/golly", "/Applications/Golly"].map(PathBuf::from);
    own.into_iter().flatten().chain(installed).map(|golly| golly.join(name)).filter(|folder| folder.is_dir()).collect()
}
