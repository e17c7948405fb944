//! The colours that some files use, and the palette that suits them.

use std::collections::HashMap;

use super::oklab::{Lab, Oklab, least};
use super::picture::{Picture, Rgb, opaque};
use crate::Result;

/// Past this many colours, further ones are counted with their close neighbours.
const MAX_DISTINCT: usize = 1 << 15;

/// The passes that move each chosen colour to the middle of those that it stands for.
const PASSES: usize = 12;

#[derive(Default)]
pub(super) struct Census {
    /// Each colour and its number of pixels, in order of first use.
    counts: Vec<(Rgb, u64)>,
    places: HashMap<Rgb, usize>,
    /// The first colour table that a file had.
    table: Vec<Rgb>,
}

impl Census {
    pub fn add_picture(&mut self, picture: &mut dyn Picture) -> Result<()> {
        let swatches = picture.swatches();
        if self.table.is_empty() {
            self.table = swatches.iter().map(|&[r, g, b, _]| [r, g, b]).collect();
        }
        let mut run = (None, 0);
        picture.scan(picture.frames(), &mut |row| {
            for n in 0..row.pixels.len() {
                let colour = opaque(row.pixels.colour(n, &swatches)?);
                if colour != run.0 {
                    self.count(run);
                    run = (colour, 0);
                }
                run.1 += 1;
            }
            Ok(())
        })?;
        self.count(run);
        Ok(())
    }

    /// Adds the entries of a palette file.
    pub fn add_list(&mut self, colours: Vec<Rgb>) {
        colours.iter().for_each(|&colour| self.count((Some(colour), 1)));
        if self.table.is_empty() {
            self.table = colours;
        }
    }

    fn count(&mut self, (colour, pixels): (Option<Rgb>, u64)) {
        let Some(mut colour) = colour else { return };
        if self.counts.len() >= MAX_DISTINCT && !self.places.contains_key(&colour) {
            colour = colour.map(|level| level & 0xf8 | level >> 5);
        }
        let place = *self.places.entry(colour).or_insert(self.counts.len());
        if place == self.counts.len() {
            self.counts.push((colour, 0));
        }
        self.counts[place].1 += pixels;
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

    /// Up to 16 of the colours that stand best for them all, from dark to light.
    pub fn reduced(&self) -> Vec<Rgb> {
        let oklab = Oklab::new();
        let labs: Vec<Lab> = self.counts.iter().map(|&(colour, _)| oklab.of(colour)).collect();
        // The root keeps a large background from outvoting small details.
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
