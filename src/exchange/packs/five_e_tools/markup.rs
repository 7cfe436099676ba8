//! Nested `entries`, with their lists and tables, as plain text.

use serde_json::Value;

use super::values::{field, given, items, lower, referred, written};
use crate::exchange::lenient::Lenient;
use crate::exchange::plain;
use crate::exchange::prose::terms;
use crate::exchange::tags::{self, Mentions};
use crate::rules::compendium::CompendiumEntry;
use crate::text;

/// Gathers what is mentioned in all the texts of one entry.
#[derive(Default)]
pub struct Markup {
    mentions: Mentions,
}

/// Adds `entries` to the entry's text.
pub fn describe(entry: &mut CompendiumEntry, entries: &Value) {
    let mut markup = Markup::default();
    plain::add_line(&mut entry.text, markup.text(entries));
    markup.mention_in(entry);
}

impl Markup {
    /// With a line for each paragraph, list item and row.
    pub fn text(&mut self, entries: &Value) -> String {
        plain::paragraphs(&self.block(entries))
    }

    pub fn mention_in(mut self, entry: &mut CompendiumEntry) {
        self.mentions.extend(entry.mentions.drain(..));
        entry.mentions = self.mentions.into_iter().collect();
    }

    /// The parser has bounded how deep this goes.
    fn block(&mut self, value: &Value) -> String {
        match value {
            Value::Array(all) => self.each(all, "\n"),
            Value::Object(_) => self.object(value),
            other => {
                let written = written(other);
                tags::plain(&written[..written.floor_char_boundary(1 << 20)], &mut self.mentions)
            }
        }
    }

    fn each(&mut self, all: &[Value], between: &str) -> String {
        text::joined(all.iter().map(|one| self.block(one)), between)
    }

    fn object(&mut self, object: &Value) -> String {
        let name = field(given(object, "name").unwrap_or(&object["caption"]));
        let body = match lower(&object["type"]).as_str() {
            "list" => {
                let lines = items(&object["items"]).iter().map(|item| self.block(item));
                let bulleted = |line: String| {
                    if line.starts_with('•') { line } else { format!("• {line}") }
                };
                text::joined(lines.filter(|line| !line.is_empty()).map(bulleted), "\n")
            }
            "table" => return text::joined([name, self.table(object)], "\n"),
            "inline" | "inlineblock" => self.each(items(&object["entries"]), ""),
            "quote" => {
                let by = text::joined([field(&object["by"]), field(&object["from"])], ", ");
                let by = if by.is_empty() { by } else { format!("— {by}") };
                text::joined([self.block(&object["entries"]), by], "\n")
            }
            "cell" if object["entry"].is_null() => {
                let roll = &object["roll"];
                text::joined(["exact", "min", "max"].map(|key| field(&roll[key])), "–")
            }
            "bonus" => format!("{:+}", object["value"].or_zero()),
            "bonusspeed" => format!("{:+} ft.", object["value"].or_zero()),
            "dice" => {
                let die =
                    |die: &Value| format!("{}d{}", field(&die["number"]), field(&die["faces"]));
                text::joined(items(&object["toRoll"]).iter().map(die), " + ")
            }
            "abilitydc" => return format!("{name} save DC = 8 + {}", modifiers(object)),
            "abilityattackmod" => return format!("{name} attack modifier = {}", modifiers(object)),
            "attack" => {
                let kind = tags::plain(
                    &format!("{{@atk {}}}", field(&object["attackType"])),
                    &mut self.mentions,
                );
                let [aim, hit] =
                    ["attackEntries", "hitEntries"].map(|key| self.each(items(&object[key]), " "));
                format!("{kind} {aim} Hit: {hit}")
            }
            "refclassfeature" => format!("• {}", referred(&object["classFeature"])),
            "refsubclassfeature" => format!("• {}", referred(&object["subclassFeature"])),
            "refoptionalfeature" => return format!("• {}", referred(&object["optionalfeature"])),
            "reffeat" => return format!("• {}", referred(&object["feat"])),
            "image" | "gallery" | "hr" => return String::new(),
            _ => {
                let keys = [
                    "headerEntries",
                    "entry",
                    "entries",
                    "text",
                    "items",
                    "tables",
                    "blocks",
                    "footerEntries",
                ];
                text::joined(keys.map(|key| self.block(&object[key])), "\n")
            }
        };
        plain::titled(&name, &body)
    }

    fn table(&mut self, table: &Value) -> String {
        let rows =
            items(&table["rows"]).iter().map(|row| if row.is_object() { &row["row"] } else { row });
        let mut lines = Vec::new();
        for row in [&table["colLabels"]].into_iter().chain(rows) {
            let cells: Vec<String> =
                items(row).iter().map(|cell| self.block(cell).replace('\n', " ")).collect();
            lines.push(cells.join(" | "));
        }
        lines.push(self.block(&table["footnotes"]));
        text::joined(lines, "\n")
    }
}

fn modifiers(object: &Value) -> String {
    let abilities =
        items(&object["attributes"]).iter().filter_map(|one| terms::ability(one.text()));
    let abilities = text::joined(abilities.map(text::capitalised), " or ");
    format!(
        "your proficiency bonus + your {} modifier",
        if abilities.is_empty() { "spellcasting ability" } else { &abilities }
    )
}
