//! The operations on the CPU alone.

use secant::{Error, PublicKey, SecretKey, SharedSecret, Signature};

use crate::C;

pub struct Engine {
    /// It never sleeps.
    pub asleep: u32,
}

impl Engine {
    pub fn new() -> Result<Self, Error> {
        Ok(Self { asleep: 0 })
    }

    pub fn agree(&mut self, key: &SecretKey<C>, peer: &PublicKey<C>) -> Result<SharedSecret<C>, Error> {
        Ok(key.diffie_hellman(peer))
    }

    pub fn verifies(&mut self, key: &PublicKey<C>, digest: &[u8], signature: &Signature<C>) -> Result<bool, Error> {
        Ok(key.verify_prehash(digest, signature).is_ok())
    }
}

pub type Failure = Error;
