//! Counts the colours that some files use, and chooses a palette for them.

use std::collections::HashMap;

use super::matching::Filter;
use super::picture::{Picture, Rgb, hash, opaque};
use crate::Result;
use crate::assets::art_palette::SomeColours;
use crate::values::oklab::{Lab, least};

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

    /// Up to 16 entries that hold every colour, in the order of the files' own table. With the
    /// pinned slots, they still fit in a palette.
    pub fn exact(&self, pins: &SomeColours) -> Result<Vec<Rgb>> {
        let pinned = pins.iter().flatten().count();
        let is_other = |(colour, _): &&(Rgb, u64)| !pins.contains(&Some(*colour));
        let count = pinned + self.counts.iter().filter(is_other).count();
        if count > 16 {
            let about = if count >= MAX_DISTINCT { "over " } else { "" };
            let (count, with) =
                (count.min(MAX_DISTINCT), if pinned > 0 { " with the pins" } else { "" });
            bail!("it has {about}{count} colours{with}, and a palette holds 16");
        }
        let colours: Vec<Rgb> = self.counts.iter().map(|&(colour, _)| colour).collect();
        let head = &self.table[..self.table.len().min(16)];
        if pinned == 0 && colours.iter().all(|colour| head.contains(colour)) {
            return Ok(head.to_vec());
        }
        let mut in_order = Vec::new();
        for colour in self.table.iter().chain(&colours) {
            if colours.contains(colour) && !in_order.contains(colour) {
                in_order.push(*colour);
            }
        }
        Ok(in_order)
    }

    /// The colours that best represent all those counted, when they are added to the pinned ones.
    pub fn reduced(&self, pins: &SomeColours) -> Vec<Rgb> {
        let labs: Vec<Lab> = self.counts.iter().map(|&(colour, _)| Lab::of(colour)).collect();
        // The square root keeps a large background from outweighing small details.
        let weights: Vec<f32> = self.counts.iter().map(|&(_, n)| (n as f32).sqrt()).collect();

        let mut centres: Vec<Lab> = pins.iter().flatten().map(|&pin| Lab::of(pin)).collect();
        let pinned = centres.len();
        let error =
            |lab: &Lab| centres.iter().fold(f32::MAX.sqrt(), |e, &c| e.min(lab.difference(c)));
        let mut errors: Vec<f32> = labs.iter().map(error).collect();
        while centres.len() < (pinned + labs.len()).min(16) {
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
            for (centre, (sum, total)) in centres.iter_mut().zip(sums).skip(pinned) {
                if total > 0.0 {
                    *centre = Lab(sum.map(|sum| sum / total));
                }
            }
        }
        centres[pinned..].iter().map(|centre| self.counts[centre.nearest(&labs)].0).collect()
    }
}
