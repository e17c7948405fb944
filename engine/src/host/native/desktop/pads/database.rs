//! Finds a device in SDL's database of game pads.
//!
//! An entry is a line such as `030000007900…,Retro Pad,a:b2,dpup:-a1,…`: the device's GUID, a
//! name, and what each of its numbered buttons, axes and hats is.

use std::env;
use std::sync::LazyLock;

use crc::{CRC_16_ARC, Crc};

#[cfg(target_os = "linux")]
const ENTRIES: &str = include_str!(concat!(env!("OUT_DIR"), "/pads-linux.txt"));
#[cfg(target_os = "windows")]
const ENTRIES: &str = include_str!(concat!(env!("OUT_DIR"), "/pads-windows.txt"));
#[cfg(not(any(target_os = "linux", target_os = "windows")))]
const ENTRIES: &str = include_str!(concat!(env!("OUT_DIR"), "/pads-macos.txt"));

/// Keyboards, mice and lamps that claim to be joysticks, each as `0xvendor, 0xproduct`.
const NOT_PADS: &str = include_str!(concat!(env!("OUT_DIR"), "/not-pads.txt"));

/// The player's own entries. Steam and SDL's mapping tools set this variable.
static PLAYERS_ENTRIES: LazyLock<String> =
    LazyLock::new(|| env::var("SDL_GAMECONTROLLERCONFIG").unwrap_or_default());

/// What a device says that it is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Identity<'a> {
    pub bus: u16,
    pub vendor: u16,
    pub product: u16,
    pub version: u16,
    pub name: &'a str,
}

impl Identity<'_> {
    pub fn is_not_a_pad(&self) -> bool {
        let id = format!("{:#06x}, {:#06x}", self.vendor, self.product);
        NOT_PADS.lines().any(|line| line == id)
    }

    /// The device's entry on this platform.
    pub fn entry(&self) -> Option<&'static str> {
        self.entry_in(&PLAYERS_ENTRIES).or_else(|| self.entry_in(ENTRIES))
    }

    /// As in SDL, an entry for another version of the device is better than none.
    pub fn entry_in<'a>(&self, entries: &'a str) -> Option<&'a str> {
        let scored =
            entries.lines().map(str::trim).filter_map(|entry| Some((self.likeness(entry)?, entry)));
        scored.rev().max_by_key(|&(likeness, _)| likeness).map(|(_, entry)| entry)
    }

    /// If the entry is for this device, whether it has the same version, and the same name.
    fn likeness(&self, entry: &str) -> Option<(bool, bool)> {
        let guid = u128::from_str_radix(entry.split(',').next()?, 16).ok()?.to_be_bytes();
        let word = |n: usize| u16::from_le_bytes([guid[2 * n], guid[2 * n + 1]]);
        let is_same_device = if self.vendor == 0 {
            // A device with no numbers goes by the start of its name.
            guid[4..15].iter().copied().eq(self.name.bytes().chain([0; 11]).take(11))
        } else {
            // Byte 14 names a driver. The entries of drivers other than these number the buttons differently.
            [2, 3, 4, 5].map(word) == [self.vendor, 0, self.product, 0]
                && matches!(guid[14], 0 | b'w')
        };
        // Different pads share numbers, so an entry may also have a checksum of the name.
        let field = entry
            .split(',')
            .find_map(|field| u16::from_str_radix(field.strip_prefix("crc:")?, 16).ok());
        let checksum = field.unwrap_or(word(1));
        let is_same_name =
            || checksum == Crc::<u16>::new(&CRC_16_ARC).checksum(self.name.as_bytes());
        (is_same_device && word(0) == self.bus && (checksum == 0 || is_same_name()))
            .then(|| (word(6) == self.version, checksum != 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usb(vendor: u16, product: u16, version: u16, name: &str) -> Identity<'_> {
        Identity { bus: 3, vendor, product, version, name }
    }

    #[test]
    fn the_closest_entry_wins() {
        // bb3d is the published check value of CRC-16/ARC, for the text "123456789".
        let entries = "# A comment\r\n\r\n\
            05000000341200007856000001000000,bluetooth,\r\n\
            03000000341200007856000001006800,other driver,\r\n\
            03000000341200007856000001000000,first,\r\n\
            03000000341200007856000002000000,second,\r\n\
            03000000341200007856000002000000,named,crc:bb3d,\r\n\
            03000000475320506164000000000000,no numbers,";
        let found = |device: Identity| device.entry_in(entries)?.split(',').nth(1);
        assert_eq!(found(usb(0x1234, 0x5678, 2, "Pad")), Some("second"));
        assert_eq!(found(usb(0x1234, 0x5678, 2, "123456789")), Some("named"));
        assert_eq!(found(usb(0x1234, 0x5678, 9, "Pad")), Some("first"));
        assert_eq!(found(usb(0, 0, 0, "GS Pad")), Some("no numbers"));
        assert_eq!(found(usb(0x1234, 0x5679, 1, "Pad")), None);
    }

    #[test]
    fn a_lamp_controller_is_not_a_pad() {
        assert!(usb(0x26ce, 0x01a2, 0, "ASRock LED Controller").is_not_a_pad());
        assert!(!usb(0x0079, 0x0011, 0, "USB Gamepad").is_not_a_pad());
    }
}
