//! Pages for a PDF or a printer. They are laid out as plain marks, which any thread can then draw.

mod flow;
mod marks;
mod party;
mod pen;
mod sheet;

use std::sync::Arc;

pub use marks::Page;

use self::pen::Pen;
use super::{ExchangeError, Progress};
use crate::roster::Character;
use crate::rules::Rulesets;

/// In points, as are all lengths here.
const MARGIN: f64 = 42.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paper {
    A4,
    Letter,
}

impl Paper {
    pub fn size(self) -> (f64, f64) {
        match self {
            Self::A4 => (595.276, 841.89),
            Self::Letter => (612.0, 792.0),
        }
    }
}

/// A square portrait, as red, green, blue and alpha bytes.
#[derive(Clone, Debug)]
pub struct Picture {
    pub side: u32,
    pub pixels: Arc<[u8]>,
}

/// What is to be put on paper.
pub struct Job<'a> {
    pub characters: &'a [Arc<Character>],
    /// The heading of a party page. With none, each character has their sheet.
    pub party: Option<&'a str>,
    pub paper: Paper,
    pub rulesets: &'a Rulesets,
    pub portrait: &'a dyn Fn(&str) -> Option<Picture>,
}

impl Job<'_> {
    /// Hands each page to `take` as soon as it is laid out.
    pub fn lay_out(
        &self,
        progress: Progress,
        take: &mut dyn FnMut(Page) -> Result<(), ExchangeError>,
    ) -> Result<(), ExchangeError> {
        let pen = Pen::new();
        if let Some(title) = self.party {
            return party::pages(self, title, &pen, progress, take);
        }
        for (at, character) in self.characters.iter().enumerate() {
            ExchangeError::unless_going_on(progress, at, self.characters.len(), 1)?;
            sheet::pages(self, character, &pen).into_iter().try_for_each(&mut *take)?;
        }
        Ok(())
    }

    pub fn pdf(&self, progress: Progress) -> Result<Vec<u8>, ExchangeError> {
        let failed = |error: cairo::Error| ExchangeError::new(format!("cannot be drawn: {error}"));
        let (width, height) = self.paper.size();
        let surface =
            cairo::PdfSurface::for_stream(width, height, Vec::<u8>::new()).map_err(failed)?;
        let cr = cairo::Context::new(&surface).map_err(failed)?;
        self.lay_out(progress, &mut |page| {
            page.draw(&cr).and_then(|()| cr.show_page()).map_err(failed)
        })?;
        drop(cr);
        let stream = surface
            .finish_output_stream()
            .map_err(|error| ExchangeError::new(format!("cannot be drawn: {error}")))?;
        stream.downcast().map(|bytes| *bytes).map_err(|_| ExchangeError::new("cannot be drawn"))
    }

    fn picture(&self, character: &Character) -> Option<Picture> {
        (self.portrait)(character.portrait.as_deref()?)
    }
}
