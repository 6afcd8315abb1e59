//! The root manifest's list of members.

use anyhow::{Context, Result};
use toml_edit::{Array, RawString, Value};

use super::name::Name;
use super::root_file::RootFile;

pub fn add(name: &Name, manifest: &RootFile) -> Result<()> {
    let mut document = manifest.parse()?;
    let members = document
        .get_mut("workspace")
        .and_then(|workspace| workspace.get_mut("members")?.as_array_mut())
        .context("the root Cargo.toml has no `workspace.members`")?;
    insert_in_order(members, name.as_str());
    manifest.write(&document.to_string())
}

/// Keeps the list's layout: all on one line, or one member a line.
fn insert_in_order(members: &mut Array, name: &str) {
    let index = members.iter().take_while(|member| member.as_str() < Some(name)).count();
    let line_start = members.iter().map(gap_before).find_map(|gap| gap.get(gap.rfind('\n')?..));
    let Some(line_start) = line_start.map(String::from) else {
        members.insert(index, name);
        return members.fmt();
    };

    // The white space before a member starts with the rest of the line above. A comment there must
    // stay on that line.
    let gap = members.get(index).map_or(text(members.trailing()), gap_before).to_owned();
    let (line_end, rest) = gap.split_at(gap.find('\n').unwrap_or(0));
    match members.get_mut(index) {
        Some(next) => next.decor_mut().set_prefix(rest),
        None => members.set_trailing(rest),
    }
    let member = Value::from(name).decorated(format!("{line_end}{line_start}"), "");
    members.insert_formatted(index, member);
}

fn gap_before(member: &Value) -> &str {
    member.decor().prefix().map_or("", text)
}

fn text(gap: &RawString) -> &str {
    gap.as_str().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(name: &str, list: &str) -> String {
        let mut list: Value = list.parse().unwrap();
        insert_in_order(list.as_array_mut().unwrap(), name);
        list.to_string()
    }

    #[test]
    fn a_list_on_one_line_stays_on_one() {
        assert_eq!(with("a", "[]"), r#"["a"]"#);
        assert_eq!(with("a", r#"["b", "d"]"#), r#"["a", "b", "d"]"#);
        assert_eq!(with("c", r#"["b", "d"]"#), r#"["b", "c", "d"]"#);
        assert_eq!(with("e", r#"["b", "d"]"#), r#"["b", "d", "e"]"#);
    }

    #[test]
    fn a_tall_list_keeps_its_indent_and_its_comments_in_place() {
        let [b, d] = ["  'b', # beside b\n", "  # above d\n  'd', # beside d\n"];
        let list = format!("[\n{b}{d}]");
        assert_eq!(with("a", &list), format!("[\n  \"a\",\n{b}{d}]"));
        assert_eq!(with("c", &list), format!("[\n{b}  \"c\",\n{d}]"));
        assert_eq!(with("e", &list), format!("[\n{b}{d}  \"e\",\n]"));
    }
}
