//! Finds the value of a parameter at which a structure just falls.

/// The two values that are found differ by at most this share.
const PRECISION: f32 = 0.001;
/// A walk from the first guess goes by this factor at a time,
const STRIDE: f32 = 1.3;
/// and gives up after so many strides, at 50 times the guess or a fiftieth.
const MOST_STRIDES: u32 = 15;

/// Which way a parameter brings a structure down.
#[derive(Clone, Copy, PartialEq)]
pub enum Danger {
    More,
    Less,
}

/// Two values that lie close together.
#[derive(Clone, Copy)]
pub struct Limit {
    pub stands: f32,
    pub falls: f32,
}

impl Limit {
    pub fn value(self) -> f32 {
        0.5 * (self.stands + self.falls)
    }
}

/// Walks from a `guess` until the outcome changes, and then bisects. `None` if it never does.
pub fn find_limit<E>(
    guess: f32,
    danger: Danger,
    mut falls: impl FnMut(f32) -> Result<bool, E>,
) -> Result<Option<Limit>, E> {
    let at_first = falls(guess)?;
    let factor = if at_first == (danger == Danger::Less) { STRIDE } else { 1.0 / STRIDE };
    let (mut near, mut far, mut strides) = (guess, guess * factor, 1);
    while falls(far)? == at_first {
        if strides == MOST_STRIDES {
            return Ok(None);
        }
        (near, far, strides) = (far, far * factor, strides + 1);
    }
    while (far - near).abs() > PRECISION * near {
        let middle = 0.5 * (near + far);
        *(if falls(middle)? == at_first { &mut near } else { &mut far }) = middle;
    }
    let (stands, falls) = if at_first { (far, near) } else { (near, far) };
    Ok(Some(Limit { stands, falls }))
}
