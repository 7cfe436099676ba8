//! Naming one number on a sheet, and the weapon that it may belong to.

use smol_str::SmolStr;

use crate::dice::Expression;
use crate::rules::Gear;

/// Which number on a sheet: a value's key, and for one that each weapon has, the weapon's id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValueRef {
    pub key: SmolStr,
    pub weapon: Option<SmolStr>,
}

impl ValueRef {
    pub fn of(key: &str) -> Self {
        Self { key: key.into(), weapon: None }
    }
}

#[derive(Clone, Debug)]
pub struct Weapon<'a> {
    /// Its entry's id, or if it is innate, its gear's.
    pub id: SmolStr,
    /// With a number if other weapons share it, as in `Dagger (2)`.
    pub name: SmolStr,
    pub plain_name: &'a str,
    pub gear: Option<&'a Gear>,
    /// The position of its entry, unless it is innate.
    pub entry: Option<usize>,
    pub dice: Expression,
}
