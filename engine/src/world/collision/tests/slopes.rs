//! Walking on ramps.

use super::*;

const NOTHING: [Rect; 0] = [];

/// Ground of random stretches of up to 45°, each a separate obstacle, with its corners.
fn hills(rng: &mut Rng, one_way: bool, as_lines: bool) -> (Vec<Obstacle>, Vec<Point>) {
    let mut corners = vec![Point::new(-40, 0), Point::ZERO];
    while corners.len() < 14 {
        let run = [8, 16, rng.range(1..40)][rng.range(0..3)];
        let rise = [0, run, -run, rng.range(-run..=run)][rng.range(0..4)];
        corners.push(corners[corners.len() - 1] + (run, rise));
    }
    corners.push(corners[13] + (40, 0));
    let stretches = corners.windows(2).flat_map(|ends| {
        let floor = ends[0].y.max(ends[1].y) + 5;
        let mut points = vec![ends[0].into(), ends[1].into()];
        if !as_lines {
            points.extend([ends[1].x, ends[0].x].map(|x| Vec2::from(Point::new(x, floor))));
        }
        Outline { points, is_closed: !as_lines }.parts()
    });
    (stretches.map(|part| Obstacle { one_way, ..part }).collect(), corners)
}

/// The highest row of the ground under a box.
fn surface(corners: &[Point], under: Rect) -> i32 {
    let column = |x: i32| {
        let &[a, b] = corners.array_windows().find(|[_, b]| x < b.x).unwrap();
        let y = f64::from(a.y)
            + f64::from((b.y - a.y) * (2 * (x - a.x) + 1)) / f64::from(2 * (b.x - a.x));
        (y - 0.5).ceil() as i32
    };
    (under.x..under.right()).map(column).min().unwrap()
}

#[test]
fn hills_are_walked_both_ways_with_no_bounce_and_no_snag() {
    for seed in 0..160 {
        let rng = &mut Rng::new(seed);
        let (ground, corners) = hills(rng, seed % 2 == 0, seed % 4 < 2);
        let (speed, pull) = (rng.range(0.3..9.0), [0.01, 0.3, 4.0][rng.range(0..3)]);
        let mut body = Body::new((-30, -12, rng.range(1..20), 12));
        let mut free = body;
        for (speed, end) in [(speed, corners[13].x), (-speed, -20)] {
            while (end - body.rect.x) as f32 * speed > 0.0 {
                // Some games move a body down and across separately.
                let is_split = seed % 3 == 0 && body.slide((0.0, pull), &ground).down;
                let contacts = body.slide((speed, if is_split { 0.0 } else { pull }), &ground);
                free.slide((speed, 0.0), &NOTHING);
                assert_eq!(contacts, Contacts { down: true, ..Contacts::default() }, "seed {seed}");
                let expected = (free.rect.x, surface(&corners, body.rect));
                assert_eq!((body.rect.x, body.rect.bottom()), expected, "seed {seed}");
            }
        }
    }
}

#[test]
fn one_way_hills_are_jumped_through_landed_on_and_dropped_through_anywhere() {
    for seed in 0..400 {
        let rng = &mut Rng::new(seed);
        let (ground, corners) = hills(rng, true, seed % 2 == 0);
        let mut body = Body::new((rng.range(0..corners[13].x), 700, rng.range(1..20), 12));
        assert!(!body.slide((0.0, -1400.0), &ground).up);
        assert!(body.slide((0.0, 1400.0), &ground).down);
        assert_eq!(body.rect.bottom(), surface(&corners, body.rect), "seed {seed}");

        // Between two hilltops, a body that drops through one may come to rest on the other.
        let tops = corners
            .array_windows()
            .filter(|[a, b, c]| b.y >= a.y.max(c.y) && (a.y, c.y) != (b.y, b.y));
        if tops.clone().any(|[_, b, _]| (b.x - body.rect.centre().x).abs() < 40) {
            continue;
        }
        assert!(body.drop_through(&ground), "seed {seed}");
        let across = rng.range(-2.0..2.0);
        for tick in 1..12 {
            assert!(!body.slide((across, 0.3 * tick as f32), &ground).down, "seed {seed}");
        }
    }
}

#[test]
fn a_ramp_that_was_drawn_freehand_does_not_snag() {
    let polygon = |corners: &[(f32, f32)]| {
        Outline { points: corners.iter().map(|&at| at.into()).collect(), is_closed: true }.parts()
    };
    let ground = [
        vec![Rect::new(-30, 16, 99, 9).into(), Rect::new(32, -17, 40, 33).into()],
        polygon(&[(0.2, 16.0), (0.0, 15.0), (1.0, 15.0), (15.7, 0.6), (16.0, 16.0)]),
        polygon(&[(16.0, -1.2), (31.6, -15.4), (32.0, 0.0)]),
    ]
    .concat();
    let mut body = Body::new((-20, 6, 6, 10));
    for (speed, end) in [(1.0, (40, -27)), (-1.0, (-20, 6))] {
        assert!((0..60).all(|_| body.slide((speed, 0.3), &ground).down));
        assert_eq!(body.rect.position(), end.into());
    }
}

#[test]
fn a_steep_slope_and_a_step_are_walls() {
    for wall in
        [Obstacle::solid((20, -32, 16, 32)).sloped(Slope::UP), Rect::new(20, -1, 9, 1).into()]
    {
        let (ground, mut body) = ([Rect::new(0, 0, 99, 9).into(), wall], Body::new((0, -8, 8, 8)));
        assert!(body.slide((50.0, 1.0), &ground).right);
        assert_eq!(body.rect.position(), Point::new(12, -8));
    }
}

#[test]
fn a_ramp_under_a_ceiling_is_a_wall_and_a_jump_leaves_a_ramp() {
    let ground = [Obstacle::solid((0, 0, 32, 32)).sloped(Slope::UP), Rect::new(0, 0, 32, 4).into()];
    let mut body = Body::new((0, 16, 8, 8));
    assert!(body.slide((50.0, 1.0), &ground).right);
    assert_eq!(body.rect.position(), Point::new(12, 4));
    assert!(!body.slide((-6.0, -0.5), &ground).down);
    assert_eq!(body.rect.position(), Point::new(6, 4));
}

#[test]
fn the_parts_of_a_polygon_cover_the_pixels_inside_it() {
    for seed in 0..60 {
        let rng = &mut Rng::new(seed);
        let mut corner =
            |n: i32| Point::from(Vec2::from_angle(n as f32 * 40.0) * rng.range(4.0..20.0));
        let corners: Vec<Vec2> = (0..9).map(|n| corner(n).into()).collect();
        let outline = Outline { points: corners.clone(), is_closed: true };
        let (parts, sides) =
            (outline.parts(), || corners.iter().zip(corners.iter().cycle().skip(1)));
        for at in points(Rect::new(-22, -22, 44, 44)) {
            let middle = Vec2::from(at) + (0.5, 0.5);
            let crossed = sides().filter(|(a, b)| (a.x < middle.x) != (b.x < middle.x));
            let gaps =
                crossed.map(|(a, b)| a.y + (b.y - a.y) * (middle.x - a.x) / (b.x - a.x) - middle.y);
            let is_inside = gaps.clone().filter(|&gap| gap < 0.0).count() % 2 == 1;
            let is_covered = parts.iter().any(|part| part.overlaps((at.x, at.y, 1, 1)));
            // A sliver is a pixel thick, so a pixel right beside the outline may be covered too.
            let slack = if is_covered { 1.01 } else { 0.01 };
            assert!(
                is_inside == is_covered || gaps.clone().any(|gap| gap.abs() < slack),
                "seed {seed}: {at:?}"
            );
        }
    }
}

#[test]
fn a_top_down_body_that_has_stopped_moving_down_leaves_a_slanted_wall() {
    let wall = [Obstacle::solid((0, 0, 64, 64)).sloped(Slope::DOWN)];
    let mut body = Body::new((8, -20, 8, 8));
    assert!(body.slide((0.0, 99.0), &wall).down);
    body.slide((0.0, 0.0), &wall);
    for _ in 0..20 {
        body.slide((1.0, 0.0), &wall);
        assert_eq!(body.rect.bottom(), 8);
    }
}

#[test]
fn a_body_walks_out_from_under_a_gentle_one_way_ramp_without_a_hop() {
    let ramp = [0, 1, 2, 3].map(|n| {
        let slope = Slope::floor(n as f32 / 4.0, (n + 1) as f32 / 4.0);
        Obstacle::one_way((8 * n, -8, 8, 8)).sloped(slope)
    });
    let (ground, mut body) = ((ramp, [Rect::new(-99, 0, 200, 9)]), Body::new((40, -8, 6, 8)));
    for _ in 0..60 {
        assert!(body.slide((-1.0, 0.3), &ground).down, "{body:?}");
        assert_eq!(body.rect.bottom(), 0);
    }
}
