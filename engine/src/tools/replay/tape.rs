//! A run's inputs as a stream of small operations.
//!
//! Most operations change the input of the coming tick. A wait runs that tick, and then more with
//! nothing new; a hash notes the picture after the ticks so far. docs/replay.md lists the codes.

use std::iter;

use crate::Input;
use crate::devices::input::{Control, PLAYERS};

// The codes below `HOLD` press a control that is up, or release one that is down.
const HOLD: u8 = 176;
const TEXT: u8 = 177;
const MOUSE_BY: u8 = 178;
const MOUSE_TO: u8 = 179;
const WHEEL: u8 = 180;
const FOCUS: u8 = 181;
const HASH: u8 = 182;
/// The next byte is either a control whose code is `HOLD` or more, or else `AIM` or `LEAVE` plus a
/// player.
const MORE: u8 = 183;
const AIM: u8 = 224;
const LEAVE: u8 = AIM + PLAYERS as u8;
const STICK: u8 = 184;
const UNPLUG: u8 = STICK + PLAYERS as u8;
/// A wait of one tick. Each code above it waits one more.
const WAIT: u8 = 192;

/// Whole, valid operations, and what is needed to add more.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tape {
    bytes: Vec<u8>,
    ticks: u32,
    /// The coming tick's input if nothing changes.
    last: Input,
    /// Whether the last byte is a wait, which a tick with nothing new can lengthen.
    waiting: bool,
}

/// Why there is no further operation.
#[derive(Debug, PartialEq)]
enum Stop {
    End,
    Invalid,
}

impl Tape {
    /// Takes all the whole operations in some bytes. `None` if one of them is invalid.
    pub fn parse(mut bytes: Vec<u8>) -> Option<Self> {
        let (mut cursor, mut whole) = (Cursor::default(), Cursor::default());
        loop {
            match cursor.read_wait(&bytes) {
                Ok(()) => cursor.tick.checked_add(cursor.left)?,
                Err(Stop::End) => break,
                Err(Stop::Invalid) => return None,
            };
            cursor.pass(cursor.left);
            cursor.read_hash(&bytes);
            whole = cursor;
        }
        bytes.truncate(whole.offset);
        Some(Self { bytes, ticks: whole.tick, last: whole.input, waiting: false })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn reserve(&mut self, bytes: usize) {
        self.bytes.reserve(bytes);
    }

    /// Adds a tick.
    pub fn push(&mut self, input: &Input) {
        let input = input.after(&self.last);
        self.ticks = self.ticks.wrapping_add(1);
        match self.bytes.last_mut() {
            Some(wait) if self.waiting && *wait < u8::MAX && input == self.last => *wait += 1,
            _ => {
                self.write_controls(&input);
                self.write_the_rest(&input);
                self.bytes.push(WAIT);
                (self.last, self.waiting) = (input.sustained(), true);
            }
        }
    }

    /// Notes the picture after the last tick, unless that is done. No earlier byte changes after it.
    pub fn push_hash(&mut self, hash: u16) {
        if std::mem::take(&mut self.waiting) {
            self.bytes.push(HASH);
            self.bytes.extend(hash.to_le_bytes());
        }
    }

    /// Forgets all that lies after a cursor which has just read a tick, or is at the start.
    pub fn cut(&mut self, cursor: &Cursor) {
        self.bytes.truncate(cursor.offset);
        if let Some(wait) = self.bytes.last_mut() {
            *wait -= cursor.left as u8;
        }
        (self.ticks, self.last, self.waiting) = (cursor.tick, cursor.input, cursor.tick > 0);
    }

    pub fn inputs(&self) -> impl Iterator<Item = Input> + use<'_> {
        let mut cursor = Cursor::default();
        iter::from_fn(move || cursor.next(self))
    }

    /// The same ticks, for a game that no longer draws the same pictures.
    pub fn without_hashes(&self) -> Self {
        let mut tape = Self::default();
        self.inputs().for_each(|input| tape.push(&input));
        tape
    }

    fn write_controls(&mut self, input: &Input) {
        let mut down = self.last.down;
        down.without(&input.down).iter().for_each(|control| self.write_toggle(control));
        for &control in input.presses() {
            if down.has(control) {
                self.write_toggle(control);
            }
            self.write_toggle(control);
            down.set(control, true);
        }
        self.bytes.extend(input.down.without(&down).iter().flat_map(|held| [HOLD, held.code()]));
    }

    fn write_toggle(&mut self, control: Control) {
        if control.code() >= HOLD {
            self.bytes.push(MORE);
        }
        self.bytes.push(control.code());
    }

    fn write_the_rest(&mut self, input: &Input) {
        let (bytes, last) = (&mut self.bytes, &self.last);
        for character in input.text().chars() {
            bytes.push(TEXT);
            bytes.extend(character.encode_utf8(&mut [0; 4]).bytes());
        }
        if let Some(to) = input.mouse.filter(|&to| Some(to) != last.mouse) {
            let from = last.mouse.unwrap_or_default();
            match [0, 1].map(|axis| i8::try_from(to[axis].wrapping_sub(from[axis]))) {
                [Ok(x), Ok(y)] => bytes.extend([MOUSE_BY, x as u8, y as u8]),
                _ => bytes
                    .extend(iter::once(MOUSE_TO).chain(to.into_iter().flat_map(i16::to_le_bytes))),
            }
        }
        if input.wheel != 0 {
            bytes.extend([WHEEL, input.wheel as u8]);
        }
        if input.unfocused != last.unfocused {
            bytes.push(FOCUS);
        }
        for player in
            (0..PLAYERS as u8).filter(|player| (input.left ^ last.left) >> player & 1 == 1)
        {
            bytes.extend([MORE, LEAVE + player]);
        }
        for pad in (0..PLAYERS).filter(|&pad| input.pads[pad] != last.pads[pad]) {
            let Some([stick, aim]) = input.pads[pad] else {
                bytes.push(UNPLUG + pad as u8);
                continue;
            };
            if last.pads[pad].map(|[stick, _]| stick) != Some(stick) {
                bytes.extend([STICK + pad as u8, stick[0] as u8, stick[1] as u8]);
            }
            if last.pads[pad].unwrap_or_default()[1] != aim {
                bytes.extend([MORE, AIM + pad as u8, aim[0] as u8, aim[1] as u8]);
            }
        }
    }
}

/// A place on a tape that is no longer being written.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cursor {
    offset: usize,
    tick: u32,
    input: Input,
    /// The ticks that remain of the wait before `offset`.
    left: u32,
}

impl Cursor {
    /// The place after a number of ticks, or the end of the tape.
    pub fn at(tape: &Tape, tick: u32) -> Self {
        let mut cursor = Self::default();
        while cursor.tick < tick && cursor.read_wait(&tape.bytes).is_ok() {
            cursor.pass(cursor.left.min(tick - cursor.tick));
        }
        cursor
    }

    /// The next tick's input.
    pub fn next(&mut self, tape: &Tape) -> Option<Input> {
        if self.left == 0 {
            self.read_wait(&tape.bytes).ok()?;
        }
        let input = self.input;
        self.pass(1);
        Some(input)
    }

    /// The hash of the picture after the tick just read, if one was noted.
    pub fn hash(&mut self, tape: &Tape) -> Option<u16> {
        self.read_hash(&tape.bytes)
    }

    fn pass(&mut self, ticks: u32) {
        self.left -= ticks;
        self.tick += ticks;
        self.input = self.input.sustained();
    }

    fn read_hash(&mut self, bytes: &[u8]) -> Option<u16> {
        let (0, &[HASH, low, high, ..]) = (self.left, &bytes[self.offset..]) else { return None };
        self.offset += 3;
        Some(u16::from_le_bytes([low, high]))
    }

    /// Applies operations up to and including the next wait.
    fn read_wait(&mut self, bytes: &[u8]) -> Result<(), Stop> {
        let control = |code| Control::from_code(code).ok_or(Stop::Invalid);
        let fits = |fits: bool| fits.then_some(()).ok_or(Stop::Invalid);
        loop {
            match self.read::<1>(bytes)?[0] {
                wait @ WAIT.. => {
                    self.left = u32::from(wait - WAIT) + 1;
                    return Ok(());
                }
                code @ ..HOLD => fits(self.toggle(control(code)?))?,
                MORE => match self.read(bytes)? {
                    [code @ AIM..LEAVE] => self.read_stick(bytes, code - AIM, 1)?,
                    [code @ LEAVE..=u8::MAX] => {
                        fits(usize::from(code - LEAVE) < PLAYERS)?;
                        self.input.left ^= 1 << (code - LEAVE);
                    }
                    [code] => fits(self.toggle(control(code)?))?,
                },
                HOLD => {
                    let [code] = self.read(bytes)?;
                    self.input.down.set(control(code)?, true);
                }
                TEXT => {
                    let character = self.read_char(bytes)?;
                    fits(self.input.type_char(character))?;
                }
                MOUSE_BY => {
                    let by: [u8; 2] = self.read(bytes)?;
                    let from = self.input.mouse.unwrap_or_default();
                    let moved = |axis: usize| from[axis].wrapping_add((by[axis] as i8).into());
                    self.input.mouse = Some([0, 1].map(moved));
                }
                MOUSE_TO => {
                    let to = [self.read(bytes)?, self.read(bytes)?];
                    self.input.mouse = Some(to.map(i16::from_le_bytes));
                }
                WHEEL => self.input.wheel = i8::from_le_bytes(self.read(bytes)?),
                FOCUS => self.input.unfocused ^= true,
                HASH => _ = self.read::<2>(bytes)?,
                code @ STICK..UNPLUG => self.read_stick(bytes, code - STICK, 0)?,
                code @ UNPLUG..WAIT => self.input.pads[usize::from(code - UNPLUG)] = None,
            }
        }
    }

    /// Releases a control that is down, or presses one that is up. False if the tick is full.
    fn toggle(&mut self, control: Control) -> bool {
        let was_down = self.input.down.has(control);
        self.input.down.set(control, false);
        was_down || self.input.press(control)
    }

    fn read_stick(&mut self, bytes: &[u8], pad: u8, side: usize) -> Result<(), Stop> {
        let stick = self.read(bytes)?.map(|axis| axis as i8);
        self.input.pads.get_mut(usize::from(pad)).ok_or(Stop::Invalid)?.get_or_insert_default()
            [side] = stick;
        Ok(())
    }

    fn read<const N: usize>(&mut self, bytes: &[u8]) -> Result<[u8; N], Stop> {
        let operands = *bytes[self.offset..].first_chunk().ok_or(Stop::End)?;
        self.offset += N;
        Ok(operands)
    }

    fn read_char(&mut self, bytes: &[u8]) -> Result<char, Stop> {
        let rest = &bytes[self.offset..];
        let len = rest.first().ok_or(Stop::End)?.leading_ones().max(1) as usize;
        let text = str::from_utf8(rest.get(..len).ok_or(Stop::End)?).map_err(|_| Stop::Invalid)?;
        self.offset += len;
        text.chars().next().ok_or(Stop::Invalid)
    }
}
