//! Two peers play over a slow network, with rollback. A third joins late, from the bytes of the first.
//! All three end with the same hash.
//!
//! ```text
//! cargo run --release --example rollback
//! ```

use std::error::Error;

use ishigaki::d2::{
    Body, Character, CharacterInput, CharacterSettings, Saving, Shape, Vec2, World,
};
use ishigaki::geometry::HeightField;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

const DT: f32 = 1.0 / 60.0;
const PLAYERS: usize = 3;
const TICKS: usize = 600;
/// When the last player's peer is given the world. Until then, that player stands still.
const JOINS_AT: usize = 240;
/// For how many ticks each player's input is on its way to the others.
const DELAYS: [usize; PLAYERS] = [4, 7, 10];

/// All that is rolled back.
#[derive(Clone)]
struct Game {
    world: World,
    heroes: Vec<Character>,
}

/// The hills. Every peer builds them itself, so they are never sent.
fn add_level(world: &mut World) -> Result<Shape> {
    let height = |x: f32| 0.02 * (x - 20.0) * (x - 20.0) + 0.3 * ishigaki::math::sin_cos(x).0;
    let heights: Vec<_> = (0..=4000u16).map(|sample| height(0.01 * f32::from(sample))).collect();
    Ok(world.add_geometry(&HeightField::profile(&heights, 0.01))?)
}

impl Game {
    fn start() -> Result<(Self, Shape)> {
        let mut world = World::new();
        let level = add_level(&mut world)?;
        world.add_body(Body::fixed(level))?;
        for index in 0..24u8 {
            let place = Vec2::new(16.0 + f32::from(index % 8), 2.0 + f32::from(index / 8));
            world.add_body(Body::dynamic(Shape::cuboid(Vec2::splat(0.25))).mass(10.0).at(place))?;
        }
        let settings = CharacterSettings::new(1.8, 0.3);
        let heroes =
            [13.0, 26.0, 28.0].map(|x| Character::new(&mut world, settings, Vec2::new(x, 2.0)));
        Ok((
            Self { world, heroes: heroes.into_iter().collect::<std::result::Result<_, _>>()? },
            level,
        ))
    }

    fn join(bytes: &[u8]) -> Result<Self> {
        let mut world = World::new();
        add_level(&mut world)?;
        let loaded = world.load_bytes(bytes)?;
        if !loaded.is_exact() {
            return Err("the host runs another release, and would drift away".into());
        }
        Ok(Self { world, heroes: loaded.characters().collect() })
    }

    fn step(&mut self, inputs: [CharacterInput; PLAYERS]) -> Result {
        for (hero, input) in self.heroes.iter_mut().zip(inputs) {
            hero.update(&mut self.world, input, DT)?;
        }
        self.world.step(DT)?;
        Ok(())
    }
}

/// What a player presses: to and fro through the crates, with a jump now and then.
fn pressed(player: usize, tick: usize) -> CharacterInput {
    if player == PLAYERS - 1 && tick < JOINS_AT {
        return CharacterInput::default();
    }
    let way =
        if (tick / (150 + 20 * player) + player.min(1)).is_multiple_of(2) { 3.0 } else { -3.0 };
    let jump = if tick % (70 + 13 * player) < 3 { 5.0 } else { 0.0 };
    CharacterInput::walk(Vec2::X * way).jump(jump)
}

struct Peer {
    player: usize,
    /// The game up to the tick for which all inputs are known. It is never taken back.
    confirmed: Game,
    /// The game as it is shown, in which the others are guessed to go on as they last did.
    shown: Game,
    /// The inputs with which `shown` has gone on from `confirmed`, and the tick of the first.
    guesses: Vec<[CharacterInput; PLAYERS]>,
    first_tick: usize,
    rollbacks: usize,
}

impl Peer {
    fn new(player: usize, game: Game, first_tick: usize) -> Self {
        let (confirmed, shown) = (game.clone(), game);
        Self { player, confirmed, shown, guesses: Vec::new(), first_tick, rollbacks: 0 }
    }

    /// Plays up to the time `now`, in ticks, with the inputs that have come by then.
    fn catch_up(&mut self, now: usize) -> Result {
        let arrived: [usize; PLAYERS] = std::array::from_fn(|player| {
            now.saturating_sub(if player == self.player { 0 } else { DELAYS[player] }).min(TICKS)
        });
        let best_guess = |tick: usize| {
            std::array::from_fn(|player| {
                pressed(player, tick.min(arrived[player].saturating_sub(1)))
            })
        };
        let inputs: Vec<_> = (self.first_tick..now.min(TICKS)).map(best_guess).collect();
        if !inputs.starts_with(&self.guesses) {
            self.shown.world.clone_from(&self.confirmed.world);
            self.shown.heroes.clone_from(&self.confirmed.heroes);
            self.guesses.clear();
            self.rollbacks += 1;
        }
        inputs[self.guesses.len()..].iter().try_for_each(|&inputs| self.shown.step(inputs))?;
        self.guesses = inputs;

        let known = arrived.into_iter().min().unwrap_or(0).saturating_sub(self.first_tick);
        self.guesses.drain(..known).try_for_each(|inputs| self.confirmed.step(inputs))?;
        self.first_tick += known;
        Ok(())
    }
}

fn main() -> Result {
    let (game, level) = Game::start()?;
    let mut peers = vec![Peer::new(0, game, 0), Peer::new(1, Game::start()?.0, 0)];
    for now in 0..=TICKS + DELAYS.into_iter().max().unwrap_or(0) {
        if now == JOINS_AT {
            let Peer { confirmed: Game { world, heroes }, first_tick, .. } = &peers[0];
            let bytes = world
                .to_bytes_with(Saving::whole().characters(heroes).without_geometry(&[level]))?;
            let whole = world.to_bytes().len();
            println!(
                "peer 2 joins from {} bytes; with the level they would be {whole}",
                bytes.len()
            );
            peers.push(Peer::new(2, Game::join(&bytes)?, *first_tick));
        }
        peers.iter_mut().try_for_each(|peer| peer.catch_up(now))?;
    }
    let hash = |peer: &Peer| peer.shown.world.state_hash();
    for peer in &peers {
        println!("peer {}: {:016x}, after {} rollbacks", peer.player, hash(peer), peer.rollbacks);
    }
    if peers.iter().all(|peer| hash(peer) == hash(&peers[0])) {
        Ok(())
    } else {
        Err("the peers differ".into())
    }
}

#[test]
fn the_peers_agree() -> Result {
    main()
}
