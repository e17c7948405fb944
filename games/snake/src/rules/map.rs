//! Worm's maps, as text: `#` is a wall, `.` is floor and `E` is the exit.
//!
//! To add a round, add a map. The tests check that it has no dead end and can be cleared.

use nibbit::Point;

use super::{Cells, Direction};

/// One round of Worm.
#[derive(Debug, PartialEq, Eq)]
pub struct Map {
    /// What the round is called.
    pub name: &'static str,
    /// How many snacks open the exit.
    pub snacks: u32,
    /// The ticks from one step to the next.
    pub step_ticks: u32,
    rows: &'static str,
}

impl Map {
    /// The width and height of every map, in cells.
    pub const SIZE: Point = Point::new(16, 14);

    /// Where the worm starts.
    pub const START: Point = Point::new(7, 8);

    /// The maps, in the order of play.
    pub const ALL: &[Self] = &MAPS;

    /// The cells with no wall. Some may be walled in.
    pub fn floor(&self) -> Cells {
        self.find('.').collect()
    }

    /// The floor that is not walled in.
    pub fn reachable(&self) -> Cells {
        self.floor().connected_to(Self::START)
    }

    /// The way through the exit.
    pub fn way_out(&self) -> Direction {
        match self.exit() {
            Point { x: 0, .. } => Direction::Left,
            Point { y: 0, .. } => Direction::Up,
            Point { x, .. } if x == Self::SIZE.x - 1 => Direction::Right,
            _ => Direction::Down,
        }
    }

    /// The cell of the outer wall that opens after the last snack.
    pub fn exit(&self) -> Point {
        self.find('E').next().expect("every map has an exit")
    }

    fn find(&self, symbol: char) -> impl Iterator<Item = Point> {
        self.rows.split_whitespace().zip(0..).flat_map(move |(row, y)| {
            row.match_indices(symbol).map(move |(x, _)| Point::new(x as i32, y))
        })
    }
}

const MAPS: [Map; 8] = [
    Map {
        name: "THE LAWN",
        snacks: 5,
        step_ticks: 20,
        rows: "
            ################
            #..............#
            #..............#
            #..............#
            #....######....#
            #..............#
            #..............#
            #..............E
            #..............#
            #..............#
            #..............#
            #..............#
            #..............#
            ################",
    },
    Map {
        name: "FLOWER BEDS",
        snacks: 6,
        step_ticks: 17,
        rows: "
            ################
            #..............#
            #..............#
            #..####..####..#
            #..#..#..#..#..#
            #..####..####..#
            #..............#
            E..............#
            #..............#
            #..###....###..#
            #..###....###..#
            #..............#
            #..............#
            ################",
    },
    Map {
        name: "THE PILLARS",
        snacks: 7,
        step_ticks: 15,
        rows: "
            ################
            #..............#
            #..............#
            #..##..##..##..#
            #..##..##..##..#
            #..............#
            #..............#
            #..............#
            #..............#
            #..##......##..#
            #..##......##..#
            #..............#
            #..............#
            ########E#######",
    },
    Map {
        name: "THE TOMB",
        snacks: 8,
        step_ticks: 13,
        rows: "
            ################
            ##............##
            #..............#
            #..####..####..#
            #..#........#..#
            #..#........#..#
            #......##......E
            #..............#
            #..#........#..#
            #..#........#..#
            #..####..####..#
            #..............#
            ##............##
            ################",
    },
    Map {
        name: "SLALOM",
        snacks: 9,
        step_ticks: 12,
        rows: "
            ################
            #....#.........#
            #....#.........#
            #....#....#....#
            #....#....#....#
            #....#....#....#
            #.........#....#
            #.........#....#
            #....#....#....#
            #....#....#....#
            #....#....#....#
            E.........#....#
            #.........#....#
            ################",
    },
    Map {
        name: "SNOWFLAKE",
        snacks: 10,
        step_ticks: 11,
        rows: "
            ################
            #......##......#
            #......##......#
            #..##......##..#
            #..#........#..#
            #......##......#
            ###...####...###
            #..............#
            #..............E
            #..#........#..#
            #..##......##..#
            #......##......#
            #......##......#
            ################",
    },
    Map {
        name: "THE CELLARS",
        snacks: 10,
        step_ticks: 10,
        rows: "
            ################
            #.......#......#
            #..............#
            #..............#
            #.......#......#
            ##..######..####
            #........#.....#
            #..............#
            #..............#
            #..##....#.....#
            #..##....#.....#
            #..............#
            #..............#
            ###E############",
    },
    Map {
        name: "THE COIL",
        snacks: 10,
        step_ticks: 9,
        rows: "
            ################
            #..............#
            #..............#
            #..########....#
            #..#...........#
            #..#...........#
            #..#..####..#..#
            #..#.....#..#..E
            #........#..#..#
            #...........#..#
            #....########..#
            #..............#
            #..............#
            ################",
    },
];
