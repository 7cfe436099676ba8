//! Why a file cannot be read or written, and stopping the work part-way.

/// Is told how far the work has come, from 0 to 1, and says whether it should go on.
pub type Progress<'a> = &'a dyn Fn(f64) -> bool;

/// Reports progress at every `every`th step, and fails if the work is to stop.
pub fn report(
    progress: Progress,
    step: usize,
    steps: usize,
    every: usize,
) -> Result<(), ExchangeError> {
    let goes_on = !step.is_multiple_of(every) || progress(step as f64 / steps.max(1) as f64);
    goes_on.then_some(()).ok_or(ExchangeError::Cancelled)
}

/// `Damaged`, `DamagedAt`, `Unwritable` and `Undrawable` hold what a parser, a writer or Cairo said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExchangeError {
    Cancelled,
    Empty,
    OtherKind(OtherKind),
    InvalidText {
        encoding: &'static str,
    },
    CutOff {
        line: usize,
    },
    Damaged(String),
    DamagedAt {
        line: usize,
        cause: String,
    },
    DamagedWorkbook,
    NestedTooDeep,
    JsonTooLarge,
    TooManyCharacters,
    UnpacksTooLarge,
    TooManyCells,
    TooManyColumns,
    TooManyRows,
    RowTooLong,
    NoColumn(String),
    NoSheet {
        name: String,
        known: Vec<String>,
    },
    IsRuleset,
    IsPack,
    IsCharacters,
    NotAPack,
    NoEntries {
        left_out: Vec<(String, usize)>,
    },
    TooManyEntries,
    PackTooLarge,
    NoCharacters {
        format: String,
    },
    Newer {
        version: u64,
    },
    BeyondRefusal {
        message: String,
    },
    FoundryItem {
        kind: String,
    },
    /// With its id, if the file has that.
    FoundryOtherSystem(Option<String>),
    Roll20Of2024,
    Pdf(PdfError),
    XmlTooLarge,
    Roll20OtherSheet,
    Pathbuilder,
    NotFifth {
        ruleset: String,
    },
    Unwritable(String),
    Undrawable(String),
}

/// Why a PDF gives no character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PdfError {
    Damaged,
    Locked,
    TooLarge,
    NoFields,
    Blank,
    OtherForm,
}

/// What a file is, if it is of no kind that we import.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OtherKind {
    Picture,
    Compressed,
    OldOffice,
    Document,
    Markup,
    Binary,
    Archive,
    Json,
    Text,
}

impl ExchangeError {
    pub(super) fn unwritable(error: impl ToString) -> Self {
        Self::Unwritable(error.to_string())
    }

    pub(super) fn damaged_workbook<E>(_: E) -> Self {
        Self::DamagedWorkbook
    }

    pub(super) fn damaged_json(error: serde_json::Error) -> Self {
        match error.to_string() {
            _ if error.is_eof() => Self::CutOff { line: error.line() },
            // `serde_json` has no other way to tell this error from the rest.
            cause if cause.starts_with("recursion limit") => Self::NestedTooDeep,
            cause => Self::Damaged(cause),
        }
    }
}
