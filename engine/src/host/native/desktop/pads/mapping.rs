//! Turns a device's numbered buttons, axes and hats into a [`Pad`], by an entry of SDL's database.

use crate::host::session::latch::Pad;
use crate::{Button, Vec2};

/// The names that entries have for [`Button::ALL`].
#[rustfmt::skip]
const BUTTON_NAMES: [&str; Button::ALL.len()] = [
    "dpup", "dpdown", "dpleft", "dpright", "a", "b", "start", "back", "x", "y",
    "leftshoulder", "rightshoulder", "lefttrigger", "righttrigger",
];
const STICK_NAMES: [&str; 4] = ["leftx", "lefty", "rightx", "righty"];

/// The entry for a pad whose driver names its parts. The caller lists them in this order.
pub(super) const NAMED_PARTS: &str = ",,a:b0,b:b1,x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,\
    dpup:b8,dpdown:b9,dpleft:b10,dpright:b11,lefttrigger:b12,righttrigger:b13,\
    leftx:a0,lefty:a1,rightx:a2,righty:a3,lefttrigger:a4,righttrigger:a5,\
    dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8";

/// The entry for an unknown device that only numbers its parts. Most such pads have this order.
pub(super) const NUMBERED_PARTS: &str = ",,x:b0,a:b1,b:b2,y:b3,leftshoulder:b4,rightshoulder:b5,\
    lefttrigger:b6,righttrigger:b7,back:b8,start:b9,leftx:a0,lefty:a1,\
    dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8";

/// A device's parts, in the order in which SDL numbers them. A code is whatever number the system
/// gives to a part.
#[derive(Default)]
pub(super) struct Parts {
    pub buttons: Vec<u32>,
    pub axes: Vec<Range>,
    /// Each hat's x and y, with y down.
    pub hats: Vec<[Range; 2]>,
}

/// Some of one part's travel.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Range {
    code: u32,
    from: f32,
    to: f32,
}

impl Range {
    pub fn new(code: u32, least: i32, most: i32) -> Self {
        Self { code, from: least as f32, to: most as f32 }
    }

    fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    fn upper_half(self) -> Self {
        Self { from: self.from.midpoint(self.to), ..self }
    }

    fn lower_half(self) -> Self {
        self.reversed().upper_half()
    }
}

impl Parts {
    /// Reads a source such as `b3`, `a2`, `-a1`, `a4~` or `h0.8`.
    fn range(&self, source: &str) -> Option<Range> {
        if let Some(number) = source.strip_prefix('b') {
            return Some(Range::new(*self.buttons.get(number.parse::<usize>().ok()?)?, 0, 1));
        }
        if let Some((number, side)) = source.strip_prefix('h').and_then(|hat| hat.split_once('.')) {
            let [x, y] = *self.hats.get(number.parse::<usize>().ok()?)?;
            let sides = [
                ("1", y.lower_half()),
                ("2", x.upper_half()),
                ("4", y.upper_half()),
                ("8", x.lower_half()),
            ];
            return sides.into_iter().find_map(|(name, range)| (name == side).then_some(range));
        }
        let (half, number) = source.trim_end_matches('~').split_once('a')?;
        let axis = *self.axes.get(number.parse::<usize>().ok()?)?;
        let range = match half {
            "+" => axis.upper_half(),
            "-" => axis.lower_half(),
            _ => axis,
        };
        Some(if source.ends_with('~') { range.reversed() } else { range })
    }
}

#[derive(Clone, Copy)]
enum Target {
    Button(Button),
    /// One of the sticks' four axes, and its values at the two ends of the source's range.
    Stick {
        axis: usize,
        from: f32,
        to: f32,
    },
}

impl Target {
    fn named(name: &str) -> Option<Self> {
        if let Some(button) = BUTTON_NAMES.iter().position(|&it| it == name) {
            return Some(Self::Button(Button::ALL[button]));
        }
        let axis = STICK_NAMES.iter().position(|&it| it == name.trim_start_matches(['+', '-']))?;
        let (from, to) = match name.as_bytes()[0] {
            b'+' => (0.0, 1.0),
            b'-' => (0.0, -1.0),
            _ => (-1.0, 1.0),
        };
        Some(Self::Stick { axis, from, to })
    }
}

struct Link {
    source: Range,
    target: Target,
    /// How far along its range the source is, from 0 to 1. A part is at rest until its first event,
    /// because many devices read as zero, which is one end of an axis, until they first report.
    level: Option<f32>,
}

/// A device's entry, and the state of the parts that it names.
pub(super) struct Mapping(Vec<Link>);

impl Mapping {
    /// Leaves out whatever the device or a nibbit pad does not have.
    pub fn new(entry: &str, parts: &Parts) -> Self {
        let links = entry.split(',').skip(2).filter_map(|field| {
            let (target, source) = field.trim().split_once(':')?;
            // Some entries give a whole axis to a button, which would hold the stick at one end.
            let is_unfit = STICK_NAMES.contains(&target) && source.starts_with(['b', 'h']);
            let source = parts.range(source).filter(|range| range.from != range.to && !is_unfit)?;
            Some(Link { source, target: Target::named(target)?, level: None })
        });
        Self(links.collect())
    }

    /// Takes a part's new value, and returns the pad if that changes it.
    pub fn set(&mut self, code: u32, value: i32) -> Option<Pad> {
        let before = self.pad();
        for link in self.0.iter_mut().filter(|link| link.source.code == code) {
            let Range { from, to, .. } = link.source;
            link.level = Some(((value as f32 - from) / (to - from)).clamp(0.0, 1.0));
        }
        Some(self.pad()).filter(|&pad| pad != before)
    }

    pub fn pad(&self) -> Pad {
        let (mut buttons, mut axes) = (0, [0.0; 4]);
        for link in &self.0 {
            match (link.target, link.level) {
                (Target::Button(button), Some(level)) if level > 0.5 => buttons |= button.bit(),
                (Target::Stick { axis, from, to }, Some(level)) => {
                    axes[axis] += from + (to - from) * level
                }
                _ => {}
            }
        }
        Pad { buttons, sticks: [Vec2::new(axes[0], axes[1]), Vec2::new(axes[2], axes[3])] }
    }
}
