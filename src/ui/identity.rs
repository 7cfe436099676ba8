//! What the desktop knows the program as.

pub const APP_ID: &str = "org.hearthside.Hearthside";
pub const APP_NAME: &str = "Hearthside";

/// Where `build.rs` puts the style sheets and the sounds.
pub const RESOURCES: &str = "/org/hearthside/Hearthside";
