use super::*;

const INK: Colour = Colour::RED;

/// Checks a call that paints the pixels for which `covers` is true.
#[track_caller]
fn check(
    scene: &Scene,
    what: impl Debug,
    draw: impl Fn(&mut Canvas),
    covers: impl Fn(Point) -> bool,
) {
    scene.check(what, draw, |p, old| if covers(p) { Some(INK) } else { old });
}

fn random_rect(rng: &mut Rng) -> Rect {
    let (at, most) = (random_point(rng), [5, 20, 40, 300][rng.range(0..4)]);
    Rect::new(at.x, at.y, rng.range(-1..most), rng.range(-1..most))
}

fn on_rim(p: Point, inside: impl Fn(Point) -> bool) -> bool {
    inside(p) && [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().any(|side| !inside(p + side))
}

pub fn on_line(a: Point, b: Point, p: Point) -> bool {
    let wide = |p: Point| [i128::from(p.x), i128::from(p.y)];
    let (a, b, p) = (wide(a), wide(b), wide(p));
    let (major, minor) = if (b[1] - a[1]).abs() > (b[0] - a[0]).abs() { (1, 0) } else { (0, 1) };
    let (a, b) = if a[major] <= b[major] { (a, b) } else { (b, a) };
    let (run, rise) = ((b[major] - a[major]).max(1), b[minor] - a[minor]);
    let nearest = a[minor] + (2 * (p[major] - a[major]) * rise + run).div_euclid(2 * run);
    (a[major]..=b[major]).contains(&p[major]) && p[minor] == nearest
}

pub fn in_ellipse(rect: Rect, p: Point) -> bool {
    let (w, h) = (i128::from(rect.width), i128::from(rect.height));
    let x = 2 * (i128::from(p.x) - i128::from(rect.x)) + 1 - w;
    let y = 2 * (i128::from(p.y) - i128::from(rect.y)) + 1 - h;
    let (a, b) = (2 * w - 1, 2 * h - 1);
    let on_axis = x.abs() <= 1 || y.abs() <= 1;
    rect.contains(p) && (on_axis || (2 * x * b).pow(2) + (2 * y * a).pow(2) <= (a * b).pow(2))
}

/// On a side, or enclosed by the even-odd rule.
fn in_polygon(corners: &[Point], p: Point) -> bool {
    let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
    let passes_left = |&(&a, &b): &(&Point, &Point)| {
        let (a, b) = if a.y < b.y { (a, b) } else { (b, a) };
        (a.y..b.y).contains(&p.y) && (b.x - a.x) * (p.y - a.y) < (p.x - a.x) * (b.y - a.y)
    };
    sides().any(|(&a, &b)| on_line(a, b, p)) || sides().filter(passes_left).count() % 2 == 1
}

#[test]
fn small_shapes_look_right() {
    let circles = picture(20, 7, |canvas| {
        for (x, radius) in [(0, 0), (3, 1), (8, 2), (15, 3)] {
            canvas.fill_circle((x, 3), radius, Colour::NAVY);
            canvas.stroke_circle((x, 3), radius, INK);
        }
    });
    let expected = "
        ..............888...
        .......888...81118..
        ...8..81118.8111118.
        8.818.81118.8111118.
        ...8..81118.8111118.
        .......888...81118..
        ..............888...";
    assert_eq!(circles, art(expected));
    let triangle = picture(4, 4, |canvas| canvas.fill_triangle((0, 0), (3, 0), (0, 3), INK));
    assert_eq!(triangle, art("8888 888. 88.. 8..."));
    let line = picture(7, 4, |canvas| canvas.thick_line((2, 2), (5, 2), 4, INK));
    assert_eq!(line, art(".88888. 8888888 8888888 .88888."));
}

#[test]
fn rectangles_match_the_reference() {
    for_scenes(400, |rng, scene| {
        let rect = random_rect(rng);
        check(scene, rect, |canvas| canvas.fill_rect(rect, INK), |p| rect.contains(p));
        check(
            scene,
            rect,
            |canvas| canvas.stroke_rect(rect, INK),
            |p| on_rim(p, |p| rect.contains(p)),
        );
    });
}

#[test]
fn lines_match_the_reference() {
    for_scenes(1500, |rng, scene| {
        let (a, b) = (random_point(rng), random_point(rng));
        check(scene, (a, b), |canvas| canvas.line(a, b, INK), |p| on_line(a, b, p));
    });
}

#[test]
fn ellipses_and_circles_match_the_reference() {
    for_scenes(600, |rng, scene| {
        let rect = random_rect(rng);
        let inside = |p: Point| in_ellipse(rect, p);
        check(scene, rect, |canvas| canvas.fill_ellipse(rect, INK), inside);
        check(scene, rect, |canvas| canvas.stroke_ellipse(rect, INK), |p| on_rim(p, inside));
        let (centre, radius) = (rect.position(), rect.width);
        let inside = |p: Point| in_ellipse(Rect::new(centre.x, centre.y, 1, 1).grow(radius), p);
        check(scene, rect, |canvas| canvas.fill_circle(centre, radius, INK), inside);
        check(
            scene,
            rect,
            |canvas| canvas.stroke_circle(centre, radius, INK),
            |p| on_rim(p, inside),
        );
    });
}

#[test]
fn triangles_match_the_reference() {
    for_scenes(3000, |rng, scene| {
        let corners @ [a, b, c] = [(); 3].map(|()| random_point(rng));
        check(
            scene,
            corners,
            |canvas| canvas.fill_triangle(a, b, c, INK),
            |p| in_polygon(&corners, p),
        );
    });
}

#[test]
fn every_small_triangle_is_its_outline_filled_in() {
    let point = |n: i32| Point::new(n % 6, n / 6 % 6);
    for corners @ [a, b, c] in (0..36 * 36 * 36).map(|n| [n, n / 36, n / 1296].map(point)) {
        let expected = Image::from_fn(6, 6, |p| in_polygon(&corners, p).then_some(INK));
        assert_eq!(
            picture(6, 6, |canvas| canvas.fill_triangle(a, b, c, INK)),
            expected,
            "{corners:?}"
        );
    }
}

#[test]
fn polygons_match_the_reference() {
    for_scenes(300, |rng, scene| {
        let corners: Vec<Point> = (0..rng.range(0..9)).map(|_| random_point(rng)).collect();
        check(
            scene,
            &corners,
            |canvas| canvas.fill_polygon(&corners, INK),
            |p| in_polygon(&corners, p),
        );
        let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
        let on_side = |p: Point| sides().any(|(&a, &b)| on_line(a, b, p));
        check(scene, &corners, |canvas| canvas.stroke_polygon(&corners, INK), on_side);
    });
}

#[test]
fn a_polygon_is_whole_across_the_bands_of_a_large_image() {
    let star = [(700, -20), (1100, 190), (-30, 60), (1300, 70), (300, 210)].map(Point::from);
    let expected = Image::from_fn(1200, 200, |p| in_polygon(&star, p).then_some(INK));
    assert!(picture(1200, 200, |canvas| canvas.fill_polygon(&star, INK)) == expected);
}

#[test]
fn thick_lines_match_the_reference() {
    for_scenes(600, |rng, scene| {
        let (a, width) = (random_point(rng), rng.range(2..14));
        let b = random_point(rng);
        let b = [b, b, Point::new(a.x, b.y), Point::new(b.x, a.y), a][rng.range(0..5)];
        let near = |p: Point| {
            let shift = if width % 2 == 0 { 0.5 } else { 0.0 };
            let (x, y) = (f64::from(p.x - a.x) + shift, f64::from(p.y - a.y) + shift);
            let (dx, dy) = (f64::from(b.x - a.x), f64::from(b.y - a.y));
            let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(1.0)).clamp(0.0, 1.0);
            (x - along * dx).hypot(y - along * dy) < f64::from(width) / 2.0 - 0.25
        };
        check(scene, (a, b, width), |canvas| canvas.thick_line(a, b, width, INK), near);
    });
}

#[test]
fn flood_fill_matches_the_reference() {
    for seed in 0..500 {
        let rng = &mut Rng::new(seed);
        let mut scene = Scene::random(rng);
        let (width, height) = (scene.before.width(), scene.before.height());
        let walls = [0.01, 0.2, 0.38][rng.range(0..3)];
        scene.before = Image::from_fn(width, height, |_| rng.chance(walls).then(|| rng.colour()));
        let seed = scene.camera + (rng.range(0..width), rng.range(0..height));
        let view = scene.clip.intersection(Rect::new(0, 0, width, height).offset(scene.camera));
        let colour = |p: Point| scene.before.get(p - scene.camera);
        let (mut region, mut pending) = (std::collections::BTreeSet::new(), vec![seed]);
        while let Some(p) = pending.pop() {
            if view.contains(p) && colour(p) == colour(seed) && region.insert(p) {
                pending.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|side| p + side));
            }
        }
        check(&scene, seed, |canvas| canvas.flood_fill(seed, INK), |p| region.contains(&p));
    }
}

/// Circles and triangles are worked out with fewer bits up to a size of 512. This compares the ends of
/// each row, which is where the error would show.
#[test]
fn shapes_near_the_size_at_which_precision_changes_are_exact() {
    #[track_caller]
    fn check_edges(what: impl Debug, draw: impl Fn(&mut Canvas), inside: impl Fn(Point) -> bool) {
        let image = picture(520, 520, draw);
        for (row, y) in image.bytes().chunks(520).zip(0..) {
            let Some(first) = row.iter().position(|&pixel| pixel == INK.index()) else { continue };
            let last = row.iter().rposition(|&pixel| pixel == INK.index()).unwrap();
            let [first, last] = [first, last].map(|x| x as i32);
            let found = [first - 1, first, last, last + 1].map(|x| inside(Point::new(x, y)));
            assert_eq!(found, [false, true, true, false], "row {y} of {what:?}");
        }
    }
    for side in (120..140).chain(495..516) {
        let square = Rect::new(1, 2, side, side);
        check_edges(side, |canvas| canvas.fill_ellipse(square, INK), |p| in_ellipse(square, p));
    }
    let rng = &mut Rng::new(1);
    for _ in 0..120 {
        let mut along =
            || [rng.range(0..4), rng.range(508..514), rng.range(0..512)][rng.range(0..3)];
        let corners @ [a, b, c] = [(); 3].map(|()| Point::new(along(), along()));
        check_edges(
            corners,
            |canvas| canvas.fill_triangle(a, b, c, INK),
            |p| in_polygon(&corners, p),
        );
    }
}

#[test]
fn a_tall_outline_is_whole() {
    for rect in [Rect::new(1, 1, 141, 141), Rect::new(0, 2, 90, 270)] {
        let on_outline = |p: Point| on_rim(p, |p| in_ellipse(rect, p)).then_some(INK);
        let drawn = picture(150, 280, |canvas| canvas.stroke_ellipse(rect, INK));
        assert!(drawn == Image::from_fn(150, 280, on_outline), "{rect:?}");
    }
}

#[test]
fn a_line_does_not_drift_across_the_widest_image() {
    let rng = &mut Rng::new(1);
    for _ in 0..12 {
        let (a, b) = (Point::new(rng.range(0..9), 0), Point::new(rng.range(16_370..16_384), 6));
        let (a, b) = (a + (0, rng.range(0..7)), b - (0, rng.range(0..7)));
        let drawn = picture(Image::MAX_SIDE, 7, |canvas| canvas.line(a, b, INK));
        let inked = (0..).zip(drawn.bytes()).filter(|&(_, &pixel)| pixel == INK.index());
        let inked = inked.map(|(n, _)| Point::new(n % Image::MAX_SIDE, n / Image::MAX_SIDE));
        assert_eq!(inked.filter(|&p| on_line(a, b, p)).count() as i32, b.x - a.x + 1);
    }
}
