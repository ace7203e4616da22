//! What the scenes are built from.

pub use ishigaki::math::{Rotation, Vector, max, min};
pub use ishigaki::{
    Body, BodyId, BodyKind, Dim, Error, Event, Growable, Joint, Pose, Preset, Shape, Storage, World,
};

pub const DT: f32 = 1.0 / 60.0;
pub const G: f32 = 9.81;

pub type Heap<D> = World<D, Growable>;
pub type Outcome = Result<(), Error>;

/// Makes two tests of each generic function.
macro_rules! in_2d_and_3d {
    ($($name:ident),* $(,)?) => {$(
        mod $name {
            #[test]
            fn d2() {
                super::$name::<ishigaki::D2>().unwrap();
            }

            #[test]
            fn d3() {
                super::$name::<ishigaki::D3>().unwrap();
            }
        }
    )*};
}

macro_rules! assert_near {
    ($value:expr, $expected:expr, $tolerance:expr $(, $case:expr)?) => {{
        let (value, expected): (f32, f32) = ($value, $expected);
        assert!((value - expected).abs() <= $tolerance, "{value} is not {expected} {:?}", ($($case,)?));
    }};
}
pub(crate) use {assert_near, in_2d_and_3d};

pub fn xyz<V: Vector>(x: f32, y: f32, z: f32) -> V {
    V::from_fn(|axis| [x, y, z][axis])
}

pub fn xy<V: Vector>(x: f32, y: f32) -> V {
    xyz(x, y, 0.0)
}

pub fn about_z<D: Dim>(angle: f32) -> D::Angular {
    D::cross(xy(1.0, 0.0), xy(0.0, angle))
}

pub fn cube<D: Dim>(side: f32) -> Shape<D> {
    Shape::cuboid(D::Vector::splat(0.5 * side))
}

/// A box with these half extents.
pub fn block<D: Dim>(x: f32, y: f32, z: f32) -> Shape<D> {
    Shape::cuboid(xyz(x, y, z))
}

/// A fixed slab whose top is at height 0.
pub fn slab<D: Dim>(half_width: f32) -> Body<D> {
    Body::fixed(block(half_width, 1.0, half_width)).at(xy(0.0, -1.0))
}

pub fn grounded<D: Dim>() -> Result<Heap<D>, Error> {
    let mut world = World::new();
    world.add_body(slab(1000.0))?;
    Ok(world)
}

pub fn weightless<D: Dim>() -> Result<Heap<D>, Error> {
    let mut world = World::new();
    world.set_gravity(D::Vector::ZERO)?;
    Ok(world)
}

/// Adds a floor, and tall walls at `half_width` from the middle.
pub fn add_bin<D: Dim, S: Storage>(world: &mut World<D, S>, half_width: f32) -> Outcome {
    world.add_body(slab(half_width + 1.0))?;
    for axis in [0, 2].into_iter().filter(|&axis| axis < D::AXES) {
        let half = D::Vector::from_fn(|i| if i == axis { 0.1 } else { 20.0 });
        for side in [-1.0, 1.0] {
            let place = D::Vector::axis(axis) * (side * (half_width + 0.1));
            world.add_body(Body::fixed(Shape::cuboid(half)).at(place))?;
        }
    }
    Ok(())
}

/// The place of the `index`th body of a pile that is four wide, a little out of true.
pub fn pile_place<D: Dim>(index: usize, pitch: f32) -> D::Vector {
    let (column, row) = (index % 4, index / 4);
    let (depth, layer) = if D::AXES == 2 { (0, row) } else { (row % 4, row / 4) };
    let askew = (index * 7 % 5) as f32 * 0.02;
    xyz::<D::Vector>(column as f32 - 1.5 + askew, layer as f32 + 0.5, depth as f32 - 1.5 - askew)
        * pitch
}

/// Adds a column of cubes that stands on height 0, and returns the top one.
pub fn add_stack<D: Dim>(world: &mut Heap<D>, count: usize, side: f32) -> Result<BodyId, Error> {
    let add =
        |level| world.add_body(Body::dynamic(cube(side)).at(xy(0.0, (level as f32 + 0.5) * side)));
    (0..count).map(add).last().expect("at least one cube")
}

/// Shorthands for running a world and reading it.
pub trait Observe<D: Dim> {
    /// Steps for `seconds`, and returns the events.
    fn run(&mut self, seconds: f32) -> Vec<Event<D>>;
    fn run_until_asleep(&mut self) -> Vec<Event<D>>;
    fn place(&self, body: BodyId) -> D::Vector;
    fn motion(&self, body: BodyId) -> D::Vector;

    fn x(&self, body: BodyId) -> f32 {
        self.place(body).get(0)
    }

    fn y(&self, body: BodyId) -> f32 {
        self.place(body).get(1)
    }

    /// Each of the bodies, from rest, falls freely for the next half second.
    #[track_caller]
    fn assert_fall(&mut self, bodies: &[BodyId]) {
        let heights: Vec<_> = bodies.iter().map(|&body| self.y(body)).collect();
        self.run(0.5);
        for (&body, height) in bodies.iter().zip(heights) {
            assert_near!(height - self.y(body), 1.23, 0.09);
        }
    }
}

impl<D: Dim, S: Storage> Observe<D> for World<D, S> {
    fn run(&mut self, seconds: f32) -> Vec<Event<D>> {
        let mut events = Vec::new();
        for _ in 0..(seconds / DT).round() as usize {
            self.step(DT).unwrap();
            events.extend_from_slice(self.events());
        }
        events
    }

    #[track_caller]
    fn run_until_asleep(&mut self) -> Vec<Event<D>> {
        let events = self.run(3.0);
        assert!(self.is_asleep(), "still awake after 3 s");
        events
    }

    fn place(&self, body: BodyId) -> D::Vector {
        self.body(body).unwrap().position()
    }

    fn motion(&self, body: BodyId) -> D::Vector {
        self.body(body).unwrap().velocity()
    }
}
