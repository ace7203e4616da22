//! Messages over a pipe: a length, then the value.

use std::io::{Read, Write};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;

pub fn send(pipe: &mut impl Write, message: &impl Serialize) -> Result<()> {
    let bytes = postcard::to_allocvec(message).map_err(|error| error.to_string())?;
    pipe.write_all(&bytes.len().to_le_bytes())?;
    pipe.write_all(&bytes)?;
    Ok(pipe.flush()?)
}

pub fn receive<T: DeserializeOwned>(pipe: &mut impl Read) -> Result<T> {
    let mut length = [0; size_of::<usize>()];
    pipe.read_exact(&mut length)?;
    let mut bytes = vec![0; usize::from_le_bytes(length)];
    pipe.read_exact(&mut bytes)?;
    Ok(postcard::from_bytes(&bytes).map_err(|error| error.to_string())?)
}
