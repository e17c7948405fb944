//! Counts the colours that some files use, and chooses a palette for them.

use std::collections::HashMap;

use super::matching::Filter;
use super::oklab::{Lab, Oklab, least};
use super::picture::{Picture, Rgb, hash, opaque};
use crate::Result;

/// Past this many colours, further ones are counted with their close neighbours.
const MAX_DISTINCT: usize = 1 << 15;

/// The number of passes that move each chosen colour to the centre of the colours that it
/// represents.
const PASSES: usize = 12;

const RECENT_BITS: u32 = 10;

pub(super) struct ColourCounts {
    /// Each colour and its number of pixels, in order of first use.
    counts: Vec<(Rgb, u64)>,
    places: HashMap<Rgb, usize>,
    /// A cache of indices into `counts`, by a hash of the colour. It avoids most lookups in the
    /// map.
    recent: Vec<usize>,
    /// The first colour table that a file had.
    table: Vec<Rgb>,
}

impl ColourCounts {
    pub fn new() -> Self {
        let recent = vec![0; 1 << RECENT_BITS];
        Self { counts: Vec::new(), places: HashMap::new(), recent, table: Vec::new() }
    }

    pub fn add_picture(&mut self, picture: &mut dyn Picture, filter: Filter) -> Result<()> {
        let swatches = picture.swatches();
        if self.table.is_empty() {
            self.table = swatches.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        }
        let is_plain = filter == Filter::default();
        let filtered = |colour| if is_plain { colour } else { filter.apply(colour) };
        picture.scan(picture.frames(), &mut |row| {
            for n in 0..row.pixels.len() {
                if let Some(colour) = opaque(filtered(row.pixels.colour(n, &swatches)?)) {
                    self.count(colour);
                }
            }
            Ok(())
        })
    }

    /// Adds the entries of a palette file.
    pub fn add_list(&mut self, colours: Vec<Rgb>) {
        colours.iter().for_each(|&colour| self.count(colour));
        if self.table.is_empty() {
            self.table = colours;
        }
    }

    #[inline]
    fn count(&mut self, colour: Rgb) {
        let key = hash(colour, RECENT_BITS);
        if self.counts.get(self.recent[key]).is_none_or(|&(known, _)| known != colour) {
            self.recent[key] = self.place(colour);
        }
        self.counts[self.recent[key]].1 += 1;
    }

    fn place(&mut self, mut colour: Rgb) -> usize {
        if self.counts.len() >= MAX_DISTINCT && !self.places.contains_key(&colour) {
            colour = colour.map(|level| level & 0xf8 | level >> 5);
        }
        *self.places.entry(colour).or_insert_with(|| {
            self.counts.push((colour, 0));
            self.counts.len() - 1
        })
    }

    /// Up to 16 entries that hold every colour, in the order of the files' own table.
    pub fn exact(&self) -> Result<Vec<Rgb>> {
        let count = self.counts.len();
        if count > 16 {
            let about = if count >= MAX_DISTINCT { "over " } else { "" };
            bail!("it has {about}{} colours, and a palette holds 16", count.min(MAX_DISTINCT));
        }
        let mut colours: Vec<Rgb> = self.counts.iter().map(|&(colour, _)| colour).collect();
        let head = &self.table[..self.table.len().min(16)];
        if colours.iter().all(|colour| head.contains(colour)) {
            return Ok(head.to_vec());
        }
        let place = |colour: &Rgb| self.table.iter().position(|entry| entry == colour);
        colours.sort_by_cached_key(|colour| place(colour).unwrap_or(usize::MAX));
        Ok(colours)
    }

    /// Up to 16 colours that best represent all those counted, from dark to light.
    pub fn reduced(&self) -> Vec<Rgb> {
        let oklab = Oklab::new();
        let labs: Vec<Lab> = self.counts.iter().map(|&(colour, _)| oklab.of(colour)).collect();
        // The square root keeps a large background from outweighing small details.
        let weights: Vec<f32> = self.counts.iter().map(|&(_, n)| (n as f32).sqrt()).collect();

        let mut centres = Vec::new();
        let mut errors = vec![f32::MAX.sqrt(); labs.len()];
        while centres.len() < labs.len().min(16) {
            let worst = labs[least(errors.iter().zip(&weights).map(|(e, weight)| -e * weight))];
            centres.push(worst);
            for (error, lab) in errors.iter_mut().zip(&labs) {
                *error = error.min(lab.difference(worst));
            }
        }
        for _ in 0..PASSES {
            let mut sums = [([0.0; 3], 0.0); 16];
            for (lab, weight) in labs.iter().zip(&weights) {
                let (sum, total) = &mut sums[lab.nearest(&centres)];
                sum.iter_mut().zip(lab.0).for_each(|(sum, value)| *sum += value * weight);
                *total += weight;
            }
            for (centre, (sum, total)) in centres.iter_mut().zip(sums) {
                if total > 0.0 {
                    *centre = Lab(sum.map(|sum| sum / total));
                }
            }
        }
        let mut chosen: Vec<usize> = centres.iter().map(|centre| centre.nearest(&labs)).collect();
        chosen.sort_by_cached_key(|&place| ((labs[place].0[0] * 1e6) as i32, place));
        chosen.dedup();
        chosen.iter().map(|&place| self.counts[place].0).collect()
    }
}
