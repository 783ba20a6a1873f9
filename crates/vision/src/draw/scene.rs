//! Flat shapes, one over another, and their two outputs.

use std::fmt::{self, Write};

use image::ImageEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

/// x runs to the right and y down.
pub(super) type Point = [f32; 2];

/// Pixels of a PNG for each unit of its scene, so that it is sharp on dense screens and in print.
const PNG_SCALE: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const fn hex(value: u32) -> Rgb {
        let [_, red, green, blue] = value.to_be_bytes();
        Rgb([red, green, blue])
    }

    /// This colour moved by `share` of the way to `other`.
    pub fn towards(self, other: Rgb, share: f32) -> Rgb {
        Rgb([0, 1, 2].map(|at| (f32::from(self.0[at]) * (1.0 - share) + f32::from(other.0[at]) * share).round() as u8))
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Segment {
    Start(Point),
    Line(Point),
    /// A quadratic curve: the point that pulls it, and its end.
    Curve(Point, Point),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Outline(pub Vec<Segment>);

impl Outline {
    pub fn polygon(corners: [Point; 4]) -> Outline {
        Outline([Segment::Start(corners[3])].into_iter().chain(corners.map(Segment::Line)).collect())
    }

    pub fn rounded([left, top]: Point, [right, bottom]: Point, radius: f32) -> Outline {
        use Segment::{Curve, Line, Start};
        Outline(vec![
            Start([left + radius, top]),
            Line([right - radius, top]),
            Curve([right, top], [right, top + radius]),
            Line([right, bottom - radius]),
            Curve([right, bottom], [right - radius, bottom]),
            Line([left + radius, bottom]),
            Curve([left, bottom], [left, bottom - radius]),
            Line([left, top + radius]),
            Curve([left, top], [left + radius, top]),
        ])
    }

    pub fn mapped(mut self, place: impl Fn(Point) -> Point) -> Outline {
        for segment in &mut self.0 {
            *segment = match *segment {
                Segment::Start(point) => Segment::Start(place(point)),
                Segment::Line(point) => Segment::Line(place(point)),
                Segment::Curve(pull, end) => Segment::Curve(place(pull), place(end)),
            };
        }
        self
    }

    fn path(&self) -> Option<tiny_skia::Path> {
        let mut path = PathBuilder::new();
        for segment in &self.0 {
            match *segment {
                Segment::Start([x, y]) => path.move_to(x, y),
                Segment::Line([x, y]) => path.line_to(x, y),
                Segment::Curve([pull_x, pull_y], [x, y]) => path.quad_to(pull_x, pull_y, x, y),
            }
        }
        path.finish()
    }
}

/// SVG path data.
impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let short = |[x, y]: Point| fmt::from_fn(move |f| write!(f, "{x:.1} {y:.1}"));
        self.0.iter().try_for_each(|segment| match *segment {
            Segment::Start(point) => write!(f, "M{}", short(point)),
            Segment::Line(point) => write!(f, "L{}", short(point)),
            Segment::Curve(pull, end) => write!(f, "Q{} {}", short(pull), short(end)),
        })
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Shape {
    outline: Outline,
    colour: Rgb,
    /// The width of the round pen that traces it. Without one it is filled.
    pen: Option<f32>,
}

/// A finished picture, ready to be written.
#[derive(Clone, Debug)]
pub struct Scene {
    width: u16,
    height: u16,
    shapes: Vec<Shape>,
}

impl Scene {
    pub(super) fn new(width: u16, height: u16) -> Scene {
        Scene { width, height, shapes: Vec::new() }
    }

    pub(super) fn fill(&mut self, outline: Outline, colour: Rgb) {
        self.shapes.push(Shape { outline, colour, pen: None });
    }

    pub(super) fn trace(&mut self, outline: Outline, colour: Rgb, width: f32) {
        self.shapes.push(Shape { outline, colour, pen: Some(width) });
    }

    /// The picture as an SVG document, which can also stand inside HTML. It needs no fonts or styles.
    pub fn svg(&self) -> String {
        let Scene { width, height, shapes } = self;
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} \
             {height}\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n"
        );
        for Shape { outline, colour, pen } in shapes {
            let written = match pen {
                None => writeln!(svg, r#"<path fill="{colour}" d="{outline}"/>"#),
                Some(pen) => writeln!(svg, r#"<path stroke="{colour}" stroke-width="{pen:.1}" d="{outline}"/>"#),
            };
            written.expect("memory takes any write");
        }
        svg + "</svg>\n"
    }

    /// The picture as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let mut pixels = self.pixels(PNG_SCALE, tiny_skia::Color::TRANSPARENT);
        // Only soft edges are stored with their colour multiplied by their alpha.
        for pixel in
            pixels.data_mut().as_chunks_mut::<4>().0.iter_mut().filter(|[.., alpha]| (1..u8::MAX).contains(alpha))
        {
            let [red, green, blue, alpha] = *pixel;
            let stored = tiny_skia::PremultipliedColorU8::from_rgba(red, green, blue, alpha);
            let colour = stored.expect("no channel exceeds the alpha").demultiply();
            *pixel = [colour.red(), colour.green(), colour.blue(), alpha];
        }
        // On flat colours, this one filter does as well as choosing one for each row.
        let mut png = Vec::new();
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Up)
            .write_image(pixels.data(), pixels.width(), pixels.height(), image::ExtendedColorType::Rgba8)
            .expect("memory takes any write");
        png
    }

    pub(super) fn pixels(&self, scale: f32, background: tiny_skia::Color) -> Pixmap {
        let [width, height] = [self.width, self.height].map(|length| (f32::from(length) * scale) as u32);
        let mut pixels = Pixmap::new(width, height).expect("no scene is empty");
        if background != tiny_skia::Color::TRANSPARENT {
            pixels.fill(background);
        }
        paint(&mut pixels, &self.shapes, scale);
        pixels
    }
}

fn paint(pixels: &mut Pixmap, shapes: &[Shape], scale: f32) {
    let (mut paint, transform) = (Paint::default(), Transform::from_scale(scale, scale));
    for shape in shapes {
        let (Some(path), [red, green, blue]) = (shape.outline.path(), shape.colour.0) else { continue };
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        match shape.pen {
            None => pixels.fill_path(&path, &paint, FillRule::Winding, transform, None),
            Some(width) => {
                let pen = Stroke { width, line_cap: LineCap::Round, line_join: LineJoin::Round, ..Stroke::default() };
                pixels.stroke_path(&path, &paint, &pen, transform, None);
            }
        }
    }
}

/// Fills one scene after another into pixels, on white. The lowest shapes are painted once for as long as they stay
/// the same.
pub(super) struct Canvas {
    before: Vec<Shape>,
    /// The first `kept` shapes of the scene before.
    ground: Pixmap,
    kept: usize,
}

impl Canvas {
    pub fn new(width: u16, height: u16) -> Canvas {
        Canvas { before: Vec::new(), ground: Scene::new(width, height).pixels(1.0, tiny_skia::Color::WHITE), kept: 0 }
    }

    pub fn pixels(&mut self, Scene { shapes, .. }: Scene) -> Pixmap {
        let same = shapes.iter().zip(&self.before).take_while(|(shape, before)| shape == before).count();
        if same < self.kept {
            self.ground.fill(tiny_skia::Color::WHITE);
            self.kept = 0;
        }
        paint(&mut self.ground, &shapes[self.kept..same], 1.0);
        let mut pixels = self.ground.clone();
        paint(&mut pixels, &shapes[same..], 1.0);
        (self.before, self.kept) = (shapes, same);
        pixels
    }
}
