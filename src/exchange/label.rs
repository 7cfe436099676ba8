//! Our own words on an exported sheet or an imported character.

/// It is written through its `Display`, which is in `wording`.
#[derive(Clone, Copy, Debug)]
pub enum Label<'a> {
    Tags(&'a str),
    Characters(usize),
    Page(usize),
    PageOf(usize, usize),
    /// What a star beside a number means.
    StarLegend,
    Unnamed,
    /// The name of a bonus that keeps a number as this tool shows it.
    AsInTool(&'a str),
    AsInSpreadsheet,
}
