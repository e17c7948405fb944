//! Limits the memory that one map may take.
//!
//! Memory is counted before it is allocated. A small file that describes something huge, through
//! compression or repeated references, is therefore refused before it costs much.

use crate::{Properties, Property, Result};

/// The most bytes that one map file may take, with all that it refers to.
const BUDGET: u64 = 192 << 20;

/// The bytes charged for a layer, an object or a file. This also accounts for the time to read one.
const ITEM: u64 = 1024;

/// The bytes charged for a property, a tile's picture, a loose tile or a point.
const DETAIL: u64 = 128;

/// What memory is spent on.
#[derive(Clone, Copy)]
enum Expense {
    Cells,
    Art,
    Objects,
}

pub(in crate::assets) struct Budget {
    /// The bytes for each kind of expense.
    spent: [u64; 3],
    file_size: u64,
}

/// Some bytes for each kind of expense.
#[derive(Clone, Copy, Default)]
pub(in crate::assets) struct Receipt([u64; 3]);

impl Budget {
    pub fn new(file_size: usize) -> Self {
        Self { spent: [0; 3], file_size: file_size as u64 }
    }

    pub fn spend(&mut self, bytes: u64) -> Result<()> {
        self.spend_on(Expense::Objects, bytes)
    }

    fn spend_on(&mut self, expense: Expense, bytes: u64) -> Result<()> {
        self.spent[expense as usize] = self.spent[expense as usize].saturating_add(bytes);
        if self.spent.into_iter().fold(self.file_size, u64::saturating_add) <= BUDGET {
            return Ok(());
        }
        let [cells, art, objects] = self.spent;
        let advice = if cells >= art.max(objects) {
            "cells; use fewer or smaller layers, or split it into several maps"
        } else if art >= objects {
            "tilesets and pictures; use fewer or smaller ones"
        } else {
            "objects and properties; draw some objects as tiles, or split it into several maps"
        };
        bail!("the map is too large: it needs over {} MiB, mostly for its {advice}", BUDGET >> 20)
    }

    /// What has been spent so far.
    pub fn receipt(&self) -> Receipt {
        Receipt(self.spent)
    }

    /// What has been spent since an earlier receipt.
    pub fn since(&self, earlier: Receipt) -> Receipt {
        Receipt([0, 1, 2].map(|n| self.spent[n] - earlier.0[n]))
    }

    /// Takes back the cost of memory that has been freed. A part is kept, for the time that it took.
    pub fn refund(&mut self, receipt: Receipt) {
        self.spent = [0, 1, 2].map(|n| self.spent[n] - receipt.0[n] / 32 * 31);
    }

    pub fn spend_on_file(&mut self, bytes: usize) -> Result<()> {
        self.spend(16 * ITEM + bytes as u64)
    }

    pub fn spend_on_picture(&mut self, bytes: usize) -> Result<()> {
        self.spend_on_art(16 * ITEM + bytes as u64)
    }

    pub fn spend_on_art(&mut self, bytes: u64) -> Result<()> {
        self.spend_on(Expense::Art, bytes)
    }

    pub fn spend_on_tiles(&mut self, count: usize) -> Result<()> {
        self.spend_on(Expense::Art, DETAIL * count as u64)
    }

    pub fn spend_on_item(&mut self, text: usize) -> Result<()> {
        self.spend(ITEM + text as u64)
    }

    pub fn spend_on_details(&mut self, count: usize) -> Result<()> {
        self.spend(DETAIL.saturating_mul(count as u64))
    }

    pub fn spend_on_cells(&mut self, columns: i32, rows: i32) -> Result<()> {
        if columns < 0 || rows < 0 {
            bail!("it is damaged: it has {columns}x{rows} cells");
        }
        self.spend_on(Expense::Cells, (columns as u64 * rows as u64).saturating_mul(4))
    }

    /// Adds copies of the properties that `own` lacks.
    pub fn inherit(&mut self, own: &mut Properties, from: &Properties) -> Result<()> {
        fn size(name: &str, value: &Property) -> u64 {
            let inside = match value {
                Property::Text(text) | Property::File(text) | Property::Object(text) => {
                    text.len() as u64
                }
                Property::List(items) => items.iter().map(|item| size("", item)).sum(),
                Property::Group(members) => {
                    members.iter().map(|(name, value)| size(name, value)).sum()
                }
                _ => 0,
            };
            DETAIL + name.len() as u64 + inside
        }
        for (name, value) in from.iter() {
            self.spend(size(name, value))?;
            own.0.entry(name.to_owned()).or_insert_with(|| value.clone());
        }
        Ok(())
    }
}
