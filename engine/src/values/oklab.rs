//! Oklab, Björn Ottosson's colour space, in which distance matches perceived difference.

use std::array;
use std::sync::LazyLock;

/// The light that each level of red, green or blue gives, the same on every platform.
static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    array::from_fn(|level| match level as f32 / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => libm::powf((value + 0.055) / 1.055, 2.4),
    })
});

/// Lightness, and the two axes of hue.
#[derive(Clone, Copy, Default)]
pub(crate) struct Lab(pub [f32; 3]);

impl Lab {
    pub fn of(rgb: [u8; 3]) -> Self {
        const TO_CONES: [[f32; 3]; 3] = [
            [0.412_221_46, 0.536_332_55, 0.051_445_995],
            [0.211_903_5, 0.680_699_5, 0.107_396_96],
            [0.088_302_46, 0.281_718_85, 0.629_978_7],
        ];
        const TO_LAB: [[f32; 3]; 3] = [
            [0.210_454_26, 0.793_617_8, -0.004_072_047],
            [1.977_998_5, -2.428_592_2, 0.450_593_7],
            [0.025_904_037, 0.782_771_77, -0.808_675_77],
        ];
        let table = &*LINEAR;
        let linear = Self(rgb.map(|level| table[usize::from(level)]));
        let cones = Self(TO_CONES.map(|row| libm::cbrtf(Self(row).dot(linear))));
        Self(TO_LAB.map(|row| Self(row).dot(cones)))
    }

    pub fn minus(self, other: Self) -> Self {
        Self(array::from_fn(|axis| self.0[axis] - other.0[axis]))
    }

    pub fn dot(self, other: Self) -> f32 {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    /// The square of the distance.
    pub fn difference(self, other: Self) -> f32 {
        let gap = self.minus(other);
        gap.dot(gap)
    }

    /// The index of the closest colour, or of the first if several tie.
    pub fn nearest(self, colours: &[Self]) -> usize {
        least(colours.iter().map(|&colour| self.difference(colour)))
    }
}

/// The index of the smallest value, or of the first if several tie.
pub(crate) fn least(values: impl Iterator<Item = f32>) -> usize {
    let mut best = (0, f32::INFINITY);
    for (place, value) in values.enumerate() {
        if value < best.1 {
            best = (place, value);
        }
    }
    best.0
}
