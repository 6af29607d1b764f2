//! Every route to one operation gives the oracle's answer: single, batch, parallel, resumable, prepared, offloaded and
//! hardened.

use rayon::prelude::ParallelIterator;
use secant::digest::Digest;
use secant::offload::{AsyncOffloaded, Blocking, OffloadError, Offloaded};
use secant::resumable::{Agreement, KeyDerivation, PreparedVerification, Resumable, Signing, Verification};
use secant::{Curve, Error, PublicKey, SecretKey, Signature, batch, hardened};
use secant_oracle::{BigUint, to_bytes};

use crate::device::Device;
use crate::operands::{Operands, ordinary};
use crate::support::{Seeds, block_on, finish, generator, secret};

crate::support::by_first_byte!(secant::dynamic: Curve);

fn check_on<C: Curve>(input: &[u8]) {
    let (curve, mut operands) = (secant_oracle::Curve::new(C::id()), Operands(input));
    let (operation, seed) = (operands.byte(), operands.byte());
    let d = operands.nonzero_below(&curve.order);
    let case = Case::<C> { key: secret(&d), d, curve, seed };
    match operation % 5 {
        0 => case.public_key(),
        1 => case.agreement(&operands.nonzero_below(&case.curve.order)),
        2 => case.signing(&operands.digest()),
        3 => case.message(operands.bytes(200)),
        _ => case.verification(&mut operands),
    }
}

struct Case<C: Curve> {
    curve: secant_oracle::Curve,
    d: BigUint,
    key: SecretKey<C>,
    /// Of the generator. It also chooses how a device's results are checked.
    seed: u8,
}

/// A sound device causes no error of its own.
fn from_device<T>(result: Result<T, OffloadError<Error>>) -> Result<T, Error> {
    result.map_err(|error| if let OffloadError::Input(cause) = error { cause } else { panic!("{error}") })
}

impl<C: Curve> Case<C> {
    fn device(&self) -> Offloaded<Blocking<Device<'_, C>>> {
        let device = Offloaded::new(Blocking(Device::sound()));
        [|device| device, Offloaded::with_full_check, Offloaded::without_signature_check][usize::from(self.seed % 3)](
            device,
        )
    }

    fn awaited(&self) -> AsyncOffloaded<Device<'_, C>> {
        let device = AsyncOffloaded::new(Device::sound());
        [|device| device, AsyncOffloaded::with_full_check, AsyncOffloaded::without_signature_check]
            [usize::from(self.seed % 3)](device)
    }

    fn public_key(&self) {
        let (key, expected) = (&self.key, self.curve.encode(&self.curve.mul_generator(&self.d)));
        let mut found = vec![
            key.public_key(),
            block_on(KeyDerivation::new(key).into_future()),
            self.device().public_key(key).unwrap(),
            block_on(self.awaited().public_key(key)).unwrap(),
            hardened::public_key(&mut generator(self.seed), key).unwrap(),
        ];
        found.extend(batch::public_keys([key; 3]).chain(batch::parallel::public_keys(vec![key]).collect::<Vec<_>>()));
        assert_eq!(found, [PublicKey::from_sec1(&expected).unwrap(); 9]);

        let (key, public) = hardened::generate::<C, _>(&mut generator(self.seed)).unwrap();
        assert_eq!(key.public_key(), public);
    }

    fn agreement(&self, log: &BigUint) {
        let (key, peer, rng) = (&self.key, &secret::<C>(log).public_key(), &mut generator(self.seed));
        let plain = [
            key.diffie_hellman(peer),
            finish(Agreement::new(key, peer)),
            batch::diffie_hellman([(key, peer); 3]).last().unwrap(),
            batch::parallel::diffie_hellman(vec![(key, peer)]).find_any(|_| true).unwrap(),
            self.device().diffie_hellman(key, peer).unwrap(),
            block_on(self.awaited().diffie_hellman(key, peer)).unwrap(),
            hardened::diffie_hellman(rng, key, peer).unwrap(),
        ];
        let with_cofactor = [
            key.cofactor_diffie_hellman(peer),
            finish(Agreement::with_cofactor(key, peer)),
            batch::cofactor_diffie_hellman([(key, peer); 3]).last().unwrap(),
            batch::parallel::cofactor_diffie_hellman(vec![(key, peer)]).find_any(|_| true).unwrap(),
            self.device().cofactor_diffie_hellman(key, peer).unwrap(),
            block_on(self.awaited().cofactor_diffie_hellman(key, peer)).unwrap(),
            hardened::cofactor_diffie_hellman(rng, key, peer).unwrap(),
        ];
        let product = self.curve.mul_generator(&(&self.d * log % &self.curve.order));
        for (found, cofactor) in [(plain, 1), (with_cofactor, self.curve.cofactor)] {
            let expected = to_bytes(&self.curve.mul(&cofactor.into(), &product).unwrap().0, C::id().field_len());
            found.iter().for_each(|shared| assert_eq!(shared.as_ref(), expected));
        }
    }

    fn expected_signature(&self, digest: &[u8]) -> Result<Signature<C>, Error> {
        if digest.len() < 16 {
            return Err(Error::DigestTooShort);
        }
        let (r, s) = self.curve.sign(&self.d, &secant_oracle::nonce(C::id(), &self.d, digest), digest);
        Signature::from_scalars(&r.to_bytes_be(), &s.to_bytes_be())
    }

    fn signing(&self, digest: &[u8]) {
        let (key, expected, rng) = (&self.key, self.expected_signature(digest), &mut generator(self.seed));
        let found = [
            key.sign_prehash(digest),
            Signing::new(key, digest).map(finish),
            batch::sign_prehash([(key, digest); 3]).last().unwrap(),
            batch::parallel::sign_prehash(vec![(key, digest)]).find_any(|_| true).unwrap(),
            from_device(self.device().sign_prehash(key, digest)),
            from_device(block_on(self.awaited().sign_prehash(key, digest))),
        ];
        assert_eq!(found, [expected; 6]);
        for hedged in [key.sign_prehash_hedged(rng, digest), hardened::sign_prehash(rng, key, digest)] {
            assert_eq!(
                hedged.and_then(|signature| key.public_key().verify_prehash(digest, &signature)),
                expected.map(drop)
            );
        }
    }

    /// The calls that hash for themselves.
    fn message(&self, message: &[u8]) {
        let (key, public, rng) = (&self.key, &self.key.public_key(), &mut generator(self.seed));
        let (expected, hash) = (self.expected_signature(&secant_oracle::digest(C::id(), message)).unwrap(), || {
            C::Hash::new_with_prefix(message)
        });
        let found = [
            key.sign(message),
            self.device().sign(key, message).unwrap(),
            block_on(self.awaited().sign(key, message)).unwrap(),
            block_on(self.awaited().sign_digest(key, hash())).unwrap(),
        ];
        assert_eq!(found, [expected; 4]);
        for signature in
            [&expected.to_low_s(), &key.sign_hedged(rng, message), &hardened::sign(rng, key, message).unwrap()]
        {
            let verdicts = [
                public.verify(message, signature),
                from_device(self.device().verify(public, message, signature)),
                from_device(block_on(self.awaited().verify(public, message, signature))),
                hardened::verify(public, message, signature).check(),
            ];
            assert_eq!(verdicts, [Ok(()); 4]);
        }
    }

    /// The fuzzer chooses both multipliers, and so can steer the additions. The digest and the signature follow from them.
    fn verification(&self, operands: &mut Operands<'_>) {
        let (curve, n, f) = (&self.curve, &self.curve.order, self.curve.scalars());
        let (u, v, spoils) = (operands.below(n), operands.nonzero_below(n), operands.byte());
        let sum = curve.mul_generator(&((&u + &v * &self.d) % n));
        let r = sum.as_ref().map_or(v.clone(), |(x, _)| x % n);
        let (s, width) = (f.div(&r, &v), C::id().scalar_len());
        let e = (f.mul(&u, &s) + u8::from(spoils == 1)) % n;
        let digest = to_bytes(&(&e << (8 * width as u64 - n.bits())), width);
        let Ok(signature) = &Signature::<C>::from_scalars(&r.to_bytes_be(), &s.to_bytes_be()) else {
            return assert_eq!(r, BigUint::ZERO);
        };
        let claimed = if spoils == 1 { curve.mul_generator(&f.div(&((e + &r * &self.d) % n), &s)) } else { sum };
        let expected = if claimed.is_some_and(|(x, _)| x % n == r) { Ok(()) } else { Err(Error::BadSignature) };

        let (key, digest) = (&self.key.public_key(), &digest[..]);
        let prepared = key.prepare();
        let found = [
            key.verify_prehash(digest, signature),
            Verification::new(key, digest, signature).and_then(finish),
            prepared.verify_prehash(digest, signature),
            PreparedVerification::new(&prepared, digest, signature).and_then(finish),
            batch::verify_prehash([(key, digest, signature); 3]).last().unwrap(),
            batch::parallel::verify_prehash(vec![(key, digest, signature)]).find_any(|_| true).unwrap(),
            from_device(self.device().verify_prehash(key, digest, signature)),
            from_device(block_on(self.awaited().verify_prehash(key, digest, signature))),
            from_device(Offloaded::new(Device::<C>::sound()).verify_prehash(key, digest, signature)),
            hardened::verify_prehash(key, digest, signature).check(),
        ];
        assert_eq!(found, [expected; 10]);
    }
}

fn seeds_on<C: Curve>() -> Seeds {
    (0..5).map(|operation| [vec![operation], ordinary(10 * C::id().scalar_len())].concat()).collect()
}
