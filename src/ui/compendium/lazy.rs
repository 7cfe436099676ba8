//! Holds the compendium's page, which is built when first needed so that it adds nothing to the launch.

use relm4::adw::prelude::*;
use relm4::{ComponentController, Controller, Sender, adw};

use super::messages::{Input, Output, Standing};
use super::page::CompendiumPage;
use crate::library::Library;
use crate::ui::launch;

pub struct LazyCompendium {
    pub holder: adw::Bin,
    pub standing: Standing,
    build: Box<dyn Fn() -> Controller<CompendiumPage>>,
    page: Option<Controller<CompendiumPage>>,
}

impl LazyCompendium {
    pub fn new<M: 'static>(library: Library, owner: &Sender<M>, wrap: fn(Output) -> M) -> Self {
        let owner = owner.clone();
        let build = Box::new(move || launch(library.clone(), &owner, wrap));
        Self { holder: adw::Bin::new(), standing: Standing::default(), build, page: None }
    }

    pub fn emit(&mut self, message: Input) {
        let page = self.page.get_or_insert_with(&self.build);
        if self.holder.child().is_none() {
            self.holder.set_child(Some(page.widget()));
        }
        page.emit(message);
    }

    pub fn emit_if_built(&self, message: Input) {
        if let Some(page) = &self.page {
            page.emit(message);
        }
    }
}
