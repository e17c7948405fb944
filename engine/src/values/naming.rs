//! Chooses slots for colours so that the names of the slots stay as true as they can.
//!
//! Each pair of a colour and a slot has a cost, which grows with the distance between that colour
//! and the one that the slot is named after. The slots with the least total cost win.

use super::oklab::Lab;
use crate::{Colour, Palette};

/// How much each name matters. Text and backgrounds need black and white most, and warnings and
/// gauges need the plain hues.
const WEIGHTS: [f32; 16] = [8., 1., 1., 1., 1., 1., 1., 8., 2., 1., 2., 2., 2., 1., 1., 1.];

/// A colour within this distance of a name deserves it. Where there is a choice of slots, a name
/// that matters attracts such colours and repels the others.
const REACH: f32 = 0.12;

/// Anything darker than this looks black, though Oklab puts it far from zero.
const DARKEST: f32 = 0.15;

/// A different slot among `free` for each colour. There must be enough of them.
pub(crate) fn slots_for(colours: &[[u8; 3]], free: &[Colour]) -> Vec<Colour> {
    let costs: Vec<Vec<i64>> =
        colours.iter().map(|&rgb| free.iter().map(|&slot| cost(rgb, slot)).collect()).collect();
    cheapest(&costs).into_iter().map(|column| free[column]).collect()
}

fn cost(rgb: [u8; 3], slot: Colour) -> i64 {
    let [own, named] = [rgb, Palette::DEFAULT.rgb(slot)].map(|rgb| {
        let Lab([lightness, a, b]) = Lab::of(rgb);
        let scale = match slot {
            // These are the ends of the range, whatever their tint.
            Colour::BLACK | Colour::WHITE => 0.75,
            // Other names speak of hue, so a dull green is closer to a bright one than to grey.
            _ => 0.3 / ((a * a + b * b).sqrt() + 0.06),
        };
        Lab([lightness.max(DARKEST), a * scale, b * scale])
    });
    (WEIGHTS[usize::from(slot.index())] * (own.difference(named) - REACH * REACH) * 1e6) as i64
}

/// A different column for each row, with the least total cost.
///
/// Rows are added one at a time. Each takes a column and may push that column's row on to another,
/// and so on, along the cheapest chain that ends at an empty column.
fn cheapest(costs: &[Vec<i64>]) -> Vec<usize> {
    let mut columns: Vec<usize> = Vec::new();
    for (row, own) in costs.iter().enumerate() {
        // The cost of the best chain that ends at each column, and the row that moves into it.
        let mut chains: Vec<(i64, usize)> = own.iter().map(|&cost| (cost, row)).collect();
        let mut has_improved = true;
        while std::mem::take(&mut has_improved) {
            for (pushed, &from) in columns.iter().enumerate() {
                for to in 0..chains.len() {
                    let total = chains[from].0 - costs[pushed][from] + costs[pushed][to];
                    if total < chains[to].0 {
                        (chains[to], has_improved) = ((total, pushed), true);
                    }
                }
            }
        }
        let empty = (0..own.len()).filter(|column| !columns.contains(column));
        let mut column = empty.min_by_key(|&column| chains[column].0).expect("a column is free");
        while chains[column].1 != row {
            column = std::mem::replace(&mut columns[chains[column].1], column);
        }
        columns.push(column);
    }
    columns
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rng;

    fn least_total(costs: &[Vec<i64>], taken: u32) -> i64 {
        let Some((row, rest)) = costs.split_first() else { return 0 };
        let free = (0..row.len()).filter(|column| taken >> column & 1 == 0);
        free.map(|column| row[column] + least_total(rest, taken | 1 << column)).min().unwrap()
    }

    #[test]
    fn no_other_choice_of_columns_is_cheaper() {
        let mut rng = Rng::new(1);
        for _ in 0..300 {
            let width = rng.range(1..7);
            let costs: Vec<Vec<i64>> = (0..rng.range(0..=width))
                .map(|_| (0..width).map(|_| rng.range(-9..9).into()).collect())
                .collect();
            let columns = cheapest(&costs);
            assert!((0..columns.len()).all(|n| !columns[..n].contains(&columns[n])));
            let total: i64 = costs.iter().zip(columns).map(|(row, column)| row[column]).sum();
            assert_eq!(total, least_total(&costs, 0), "{costs:?}");
        }
    }
}
