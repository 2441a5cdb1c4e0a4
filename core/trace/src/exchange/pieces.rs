//! Packs a reply a piece at a time. A trace holds every byte that its run stored, so a whole packed copy beside it, in
//! a buffer that grows by doubling, can take more memory than the run did.

use postcard::ser_flavors::Flavor;

use super::Reply;

/// Small values are gathered until they are this many bytes.
const GATHERED_BYTES: usize = 1 << 18;

struct Pieces<'a> {
    gathered: Vec<u8>,
    take: &'a mut dyn FnMut(&[u8]),
}

impl Flavor for Pieces<'_> {
    type Output = ();

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.gathered.push(byte);
        Ok(())
    }

    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        if self.gathered.len() + bytes.len() <= GATHERED_BYTES {
            self.gathered.extend_from_slice(bytes);
        } else {
            (self.take)(&self.gathered);
            self.gathered.clear();
            (self.take)(bytes);
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        (self.take)(&self.gathered);
        Ok(())
    }
}

impl Reply {
    /// Gives `take` the bytes of [`Self::pack`], in order. A small reply is one piece.
    pub fn pack_in_pieces(&self, take: &mut dyn FnMut(&[u8])) {
        postcard::serialize_with_flavor(self, Pieces { gathered: Vec::new(), take }).expect("every length is known")
    }
}
