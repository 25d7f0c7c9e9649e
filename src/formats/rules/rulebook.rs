//! Finds the rule that a text spells or names, looking in rule files where it must.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use super::sections::{is_definition, name_in, read_rule_file, with_looks, with_missing_looks};
use crate::error::{Error, Result};
use crate::formats::text::{FENCE, Line, Lines, MAX_RULE_FILE, Stream, too_much};
use crate::life::{Rule, RuleFile, Table, is_notation};
use crate::platform::disk;
use crate::words::{excerpt, printable};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rulebook {
    /// The folders to search for rule files, before Golly's own.
    pub folders: Vec<PathBuf>,
    /// A rule that is in use, and so needs no file.
    pub known: Option<Rule>,
}

pub fn wireworld() -> Arc<RuleFile> {
    static RULE: LazyLock<Arc<RuleFile>> = LazyLock::new(|| {
        let lines = lines_of(Box::new(&include_bytes!("../../../assets/WireWorld.rule")[..]));
        let file = lines.and_then(|lines| read_rule_file(&lines, "WireWorld", false));
        Arc::new(file.expect("a built-in rule is sound"))
    });
    RULE.clone()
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

/// The rule that a text defines, if it is a rule file and nothing else, perhaps in a forum's block of code.
pub fn rule_file_in(text: &str) -> Result<Option<RuleFile>> {
    if !text.contains("@RULE") {
        return Ok(None);
    }
    let mut lines = lines_of(Box::new(std::io::Cursor::new(text.to_owned())))?;
    lines.retain(|line| line.text != FENCE);
    let Some(name) = lines.iter().find(|line| !line.code().is_empty()).and_then(name_in) else { return Ok(None) };
    if !Rulebook::may_be_file(name) {
        let cause =
            "a rule file cannot have that name, which is no plain file name or is that of a built-in rule".to_owned();
        return Err(Error::Rule { rule: excerpt(name), cause });
    }
    read_rule_file(&lines, name, false).map(Some)
}

/// The names that a rule's file may have. Golly's older formats keep a table or a tree in a file of its own.
pub fn file_names(rule: &str) -> [String; 3] {
    ["rule", "table", "tree"].map(|extension| format!("{rule}.{extension}"))
}

/// Reads the lines of a rule's file. A `.table` or `.tree` file gains the headings that a `.rule` file would have.
pub fn rule_lines(file: Stream, name: &str) -> Result<Vec<Line>> {
    let (rule, extension) = name.rsplit_once('.').unwrap_or_default();
    let headings = [format!("@RULE {rule}"), format!("@{}", extension.to_uppercase())];
    let headings =
        headings.into_iter().filter(|_| extension != "rule").map(|text| Line { number: 1, skipped: 0, text });
    Ok(headings.chain(lines_of(file)?).collect())
}

impl Rulebook {
    /// Returns a rulebook that looks first in the folder of a pattern's file.
    pub fn beside(&self, pattern: &Path) -> Self {
        let folder = pattern.ancestors().find(|path| disk().is_file(path)).and_then(Path::parent);
        let folder: Option<PathBuf> = folder.map(|folder| if folder == "" { ".".into() } else { folder.to_owned() });
        Self { folders: folder.into_iter().chain(self.folders.iter().cloned()).collect(), known: self.known.clone() }
    }

    /// Whether a text may stand for a rule file, since it is no rule that Golly would take as it is.
    pub fn may_be_file(text: &str) -> bool {
        is_file_name(text.trim()) && text.parse().map_or(true, |rule| Self::is_shadowed(text, &rule))
    }

    /// Whether a file may override a name. Golly knows Generations and Larger than Life names only as files.
    fn is_shadowed(text: &str, rule: &Rule) -> bool {
        matches!(rule, Rule::Generations(..) | Rule::Range(_)) && !is_notation(text)
    }

    /// Finds a rule. The error for an unknown rule is [`Error::is_about_rule`], and that for a broken file is not.
    pub fn find(&self, text: &str) -> Result<Rule> {
        let name = text.trim();
        let spelled: Result<Rule> = text.parse();
        if !Self::may_be_file(name) {
            return spelled;
        }
        if let Some(rule) =
            self.known.clone().filter(|known| matches!(known, Rule::File(file) if file.name.eq_ignore_ascii_case(name)))
        {
            return Ok(rule);
        }
        let golly = golly_folders("Rules");
        let own = Files::look_in(&self.folders, name)?;
        let found = match (own.rule, spelled) {
            (Some(found), _) => Some(found),
            (None, Ok(spelled)) => return Ok(spelled),
            _ if name.eq_ignore_ascii_case(&wireworld().name) => Some(wireworld()),
            (None, Err(error)) => match Files::look_in(&golly, name)?.rule {
                None if is_notation(name) => return Err(error),
                found => found,
            },
        };
        match (found, own.looks) {
            (Some(file), Some((_, looks))) => Ok(Rule::File(Arc::new(with_looks(RuleFile::clone(&file), &looks)))),
            (Some(file), None) => Ok(Rule::File(file)),
            (None, Some((path, _))) if !name.eq_ignore_ascii_case("Hutton32") => {
                Err(Error::Input("the rule has no @TABLE or @TREE".to_owned())
                    .in_file(printable(&path.to_string_lossy())))
            }
            (None, _) => Err(self.missing(name, &golly)),
        }
    }

    /// Returns a notice of which meaning was taken, if a name has two. `taken` is the rule that it was found to mean.
    pub fn doubt_about(&self, text: &str, taken: &Rule) -> Option<String> {
        let name = text.trim();
        let built_in: Rule = name.parse().ok().filter(|_| is_file_name(name) && !is_notation(name))?;
        if built_in != *taken {
            return Some(format!("{name} is taken to be its rule file, and not the built-in rule {built_in}"));
        }
        if name.eq_ignore_ascii_case("Bugs") {
            return Some(format!("{name} is taken to be {taken}; it is also a name of B3567/S15678"));
        }
        // Some of Golly's files only repeat a built-in rule, so a file gives doubt only if it differs.
        let Rule::Binary(binary) = taken else { return None };
        let file = Files::look_in(&self.folders, name).ok()?.rule?;
        let table = Table::from_fn(|block| file.tree.next_state(|at| u8::from(block & Table::bit(at) != 0)) == 1);
        (file.tree.states > 2 || table != binary.tables()[0]).then(|| {
            format!("{name} is taken to be the built-in rule {taken}, and not {name}.rule; rename that file to use it")
        })
    }

    /// Finds a rule whose text may itself be a rule file.
    pub fn find_or_read(&self, text: &str) -> Result<Rule> {
        let lines = lines_of(Box::new(std::io::Cursor::new(text.to_owned())))?;
        let Some(name) = lines.iter().find_map(name_in) else { return self.find(text) };
        let file = read_rule_file(&lines, name, true);
        file.map(|file| Rule::File(Arc::new(file)))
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

/// The files that some folders have for a rule's name.
#[derive(Default)]
struct Files {
    rule: Option<Arc<RuleFile>>,
    /// A file that comes before any that defines the rule, and only says how its states look.
    looks: Option<(PathBuf, Vec<Line>)>,
}

impl Files {
    fn look_in(folders: &[PathBuf], name: &str) -> Result<Self> {
        let mut files = Self::default();
        for wanted in file_names(name) {
            for path in folders.iter().filter_map(|folder| file_in(folder, &wanted)) {
                let blame = |error: Error| error.in_file(printable(&path.to_string_lossy()));
                let opened = disk().open(&path).map_err(|error| blame(error.into()))?;
                let lines = rule_lines(opened, &wanted).map_err(blame)?;
                if lines.iter().any(is_definition) {
                    let file = read_rule_file(&lines, name, false).map_err(blame)?;
                    files.rule = Some(Arc::new(with_shared_looks(file, folders)));
                    return Ok(files);
                }
                files.looks.get_or_insert((path, lines));
            }
        }
        Ok(files)
    }
}

/// Gives a rule called `PREFIX-NAME` the colours, names and icons that it lacks from `PREFIX-shared.rule`, as in Golly.
fn with_shared_looks(file: RuleFile, folders: &[PathBuf]) -> RuleFile {
    let Some((prefix, _)) = file.name.rsplit_once('-') else { return file };
    let shared = folders.iter().find_map(|folder| file_in(folder, &format!("{prefix}-shared.rule")));
    // A shared file that cannot be read is ignored, since looks are no reason to refuse a rule.
    let lines = shared.and_then(|path| lines_of(disk().open(&path).ok()?).ok()).unwrap_or_default();
    with_missing_looks(file, &lines)
}

/// Finds a file in a folder in any letter case, since a pattern made on Windows or macOS may spell it otherwise.
fn file_in(folder: &Path, wanted: &str) -> Option<PathBuf> {
    let paths = disk().list(folder).into_iter();
    let alike = paths.filter(|path| path.file_name().is_some_and(|found| found.eq_ignore_ascii_case(wanted)));
    std::iter::once(folder.join(wanted)).chain(alike).find(|path| disk().is_file(path))
}

/// Golly's folders of this name, as far as they exist: the user's, and then the installed ones.
pub fn golly_folders(name: &str) -> Vec<PathBuf> {
    let own = directories::BaseDirs::new().map(|all| [all.home_dir().join(".golly"), all.data_dir().join("Golly")]);
    let installed = ["/usr/share/golly", "/usr/local/share/golly", "/Applications/Golly"].map(PathBuf::from);
    own.into_iter().flatten().chain(installed).map(|golly| golly.join(name)).filter(|folder| folder.is_dir()).collect()
}
