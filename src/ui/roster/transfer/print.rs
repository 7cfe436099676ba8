//! Handing pages to the desktop's print dialog.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};
use tr::tr;

use crate::exchange::paper::{Page, Paper};
use crate::library::Export;
use crate::text::grouped;
use crate::ui::compat::Question;

/// `say` makes the message that tells the user of a printout that is under way.
pub fn print<M: 'static>(
    export: &Export,
    pages: Vec<Page>,
    near: &gtk::Widget,
    owner: &Sender<M>,
    say: fn(String) -> M,
) {
    let setup = gtk::PageSetup::new();
    let paper = if export.paper == Paper::A4 { "iso_a4" } else { "na_letter" };
    setup.set_paper_size(&gtk::PaperSize::new(Some(paper)));
    let operation = gtk::PrintOperation::builder()
        .n_pages(pages.len().try_into().unwrap_or(i32::MAX))
        .job_name(export.file_name().trim_end_matches(".pdf"))
        .default_page_setup(&setup)
        .unit(gtk::Unit::Points)
        .use_full_page(true)
        .show_progress(true)
        .allow_async(true)
        .build();
    let ((width, height), count) = (export.paper.size(), pages.len());
    operation.connect_draw_page(move |operation, context, number| {
        // The printer's paper may not be the size that was asked for.
        let (cr, scale) =
            (context.cairo_context(), (context.width() / width).min(context.height() / height));
        cr.scale(scale, scale);
        if pages.get(number as usize).is_none_or(|page| page.draw(&cr).is_err()) {
            operation.cancel();
        }
    });
    let (page, to) = (near.clone(), owner.clone());
    let failed =
        move |why: &str| Question::new(&tr!("Printing Failed"), why, &tr!("_OK")).ask(&page, &to);
    let (owner, on_failure) = (owner.clone(), failed.clone());
    operation.connect_done(move |_, result| match result {
        gtk::PrintOperationResult::Apply => owner.emit(say(tr!(
            "Printing {count} page" | "Printing {count} pages" % count,
            count = grouped(count as u64)
        ))),
        gtk::PrintOperationResult::Error => on_failure(&tr!(
            "The printer did not take the pages. Exporting a PDF gives the same ones."
        )),
        _ => {}
    });
    if let Err(error) = operation
        .run(gtk::PrintOperationAction::PrintDialog, near.root().and_downcast_ref::<gtk::Window>())
    {
        failed(error.message());
    }
}
