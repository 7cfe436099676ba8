//! Pages for a PDF or a printer. They are laid out as plain marks, which any thread can then draw.

mod flow;
mod job;
mod marks;
mod party;
mod pen;
mod reference;
mod sheet;
mod spell_cards;

pub use job::{Job, Layout, Paper};
pub use marks::{Page, Picture};

use self::pen::Pen;
use super::error::report;
use super::{ExchangeError, Progress};

impl Job<'_> {
    /// Hands each page to `take` as soon as it is laid out.
    pub fn lay_out(
        &self,
        progress: Progress,
        take: &mut dyn FnMut(Page) -> Result<(), ExchangeError>,
    ) -> Result<(), ExchangeError> {
        let pen = Pen::new();
        let pages = match self.layout {
            Layout::Party(title) => return party::pages(self, title, &pen, progress, take),
            Layout::Sheets => sheet::pages,
            Layout::SpellCards => spell_cards::pages,
        };
        for (at, character) in self.characters.iter().enumerate() {
            report(progress, at, self.characters.len(), 1)?;
            pages(self, character, &pen).into_iter().try_for_each(&mut *take)?;
        }
        Ok(())
    }

    pub fn pdf(&self, progress: Progress) -> Result<Vec<u8>, ExchangeError> {
        let failed = |error: cairo::Error| ExchangeError::Undrawable(error.to_string());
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
            .map_err(|error| ExchangeError::Undrawable(error.to_string()))?;
        Ok(*stream.downcast().expect("the stream that the surface was made with"))
    }
}
