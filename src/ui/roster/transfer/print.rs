//! Handing pages to the desktop's print dialog.

use relm4::Sender;
use relm4::gtk::{self, prelude::*};

use crate::exchange::paper::{Page, Paper};
use crate::library::Export;
use crate::text;
use crate::ui::compat::Question;
use crate::ui::roster::{Input, Output};

pub fn print(export: &Export, pages: Vec<Page>, near: &gtk::Widget, input: &Sender<Input>) {
    let setup = gtk::PageSetup::new();
    setup.set_paper_size(&gtk::PaperSize::new(Some(if export.paper == Paper::A4 {
        "iso_a4"
    } else {
        "na_letter"
    })));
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
    let (page, told) = (near.clone(), input.clone());
    let failed = move |why: &str| Question::new("Printing Failed", why, "_OK").ask(&page, &told);
    let (input, on_failure) = (input.clone(), failed.clone());
    operation.connect_done(move |_, result| match result {
        gtk::PrintOperationResult::Apply => {
            input.emit(Input::Up(Output::Say(format!("Printing {}", text::count(count, "page")))))
        }
        gtk::PrintOperationResult::Error => {
            on_failure("The printer did not take the pages. Exporting a PDF gives the same ones.")
        }
        _ => {}
    });
    if let Err(error) = operation
        .run(gtk::PrintOperationAction::PrintDialog, near.root().and_downcast_ref::<gtk::Window>())
    {
        failed(error.message());
    }
}
